import type { Stranger } from '#shared/chat/addresses';
import type { Approver, Call } from '#shared/chat/calls';
import { messageOf, Problem } from '#shared/base/failure';
import type { FieldErrors, FormDraft } from '#shared/forms/form';
import { asObject, asString, type JsonObject, sameJson } from '#shared/json/json';
import type { Answer, Approval } from '#shared/chat/questions';
import { unlessStopped } from '#shared/base/waiting';
import type { Questions } from '../../questions/queue';
import { mismatches } from '../schema/validate';
import type { FindTarget, Target } from '../target';
import { addressesIn } from './addresses/finding';
import type { Origins } from './addresses/origins';
import type { Assessment, Consent, Proposed } from './consent';
import { isLabelledSafe } from './decide';
import { type Offer, requiresInteraction } from './offers';
import { OWN_TOOLS, type Subject } from './rules';

export type Permission = { approver: Approver; note?: string; strangers?: Stranger[] } & (
  { allowed: true; target: Target; arguments: JsonObject } | { allowed: false }
);

/** It is called once a call has consent, and settles when the calls that must run before that one have ended. */
export type TakeTurn = () => Promise<unknown>;

/** How a call waits for its permission, and then for its turn. */
export interface Waiting {
  signal: AbortSignal;
  turn?: TakeTurn;
  show: (state: 'asking' | 'queued') => void;
}

interface Situation {
  proposed: Proposed;
  subject: Subject;
  assessment: Assessment;
}

type Allow = Extract<Answer, { action: 'allow' }>;

/** Arguments that cannot be checked pass, and the server has the last word. */
export async function argumentErrors(
  { definition, renamed }: Pick<Target, 'definition' | 'renamed'>,
  args: JsonObject,
  signal?: AbortSignal,
): Promise<string[]> {
  return (await mismatches(asObject(definition.inputSchema), args, { renamed, signal })) ?? [];
}

/** Gets permission for a call, asking the person when the rules say so. */
export class Approvals {
  /** `returnNote` is given a note that was typed for a question which then went away unanswered. */
  constructor(
    private readonly consent: Consent,
    private readonly origins: Origins,
    private readonly questions: Questions,
    private readonly returnNote: (chatId: string, note: string) => void,
  ) {}

  /**
   * Decides again after each wait, and so last of all just before the call runs: the arguments may have been edited, and
   * a rule, the mode, a link on the disk or the tool may have changed. An answer holds only for the tool that the person saw.
   */
  async obtain(call: Call, find: FindTarget, { signal, turn, show }: Waiting): Promise<Permission> {
    let args = call.arguments;
    let allowed: Subject | undefined;
    let strangers: Stranger[] = [];
    let draft: FormDraft = {};
    const delivering = (permission: Permission): Permission => {
      const note = asString(draft.note)?.trim() || undefined;
      draft = {};
      return { ...permission, note, ...(strangers.length > 0 && { strangers }) };
    };
    try {
      await unlessStopped(this.origins.prepare(call), signal);
      for (;;) {
        signal.throwIfAborted();
        const target = find();
        const situation = this.#situation(call, target, args);
        strangers = situation?.proposed.strangers ?? [];
        const assessment = situation?.assessment ?? { verdict: 'run', approver: { by: 'built-in' } };
        if (assessment.verdict === 'deny')
          return delivering({ allowed: false, approver: assessment.approver });
        const isAnswered = allowed !== undefined && sameJson(allowed, situation?.subject);

        if (situation && assessment.verdict === 'ask' && !isAnswered) {
          show('asking');
          const asked = await this.#ask(call, situation, find, { signal, draft });
          const { answer } = asked;
          draft = 'note' in answer ? { ...asked.draft, note: answer.note ?? '' } : asked.draft;
          if (answer.action === 'deny') return delivering({ allowed: false, approver: { by: 'person' } });
          if (answer.action === 'allow') [allowed, args] = [situation.subject, answer.arguments ?? args];
        } else if (turn) {
          if (allowed) show('queued');
          await unlessStopped(turn(), signal);
          turn = undefined;
        } else {
          const approver =
            isAnswered || assessment.verdict === 'ask' ? ({ by: 'person' } as const) : assessment.approver;
          const confirming = target.confirm?.(args, signal);
          if (confirming) show('asking');
          const confirmed = confirming && (await confirming);
          if (confirmed?.allowed === false)
            return delivering({ allowed: false, approver: confirmed.approver });
          const permission: Permission = {
            allowed: true,
            approver: confirmed?.approver ?? approver,
            target,
            arguments: args,
          };
          return isAnswered
            ? delivering(permission)
            : { ...permission, ...(strangers.length > 0 && { strangers }) };
        }
      }
    } finally {
      const note = asString(draft.note)?.trim();
      if (note) this.returnNote(call.chatId, note);
    }
  }

  /** Undefined for a tool that needs no consent. */
  #situation(
    { chatId, origin, arguments: original }: Call,
    { server = OWN_TOOLS, definition: tool, consent, through, view, script, doubt }: Target,
    args: JsonObject,
  ): Situation | undefined {
    if (consent === 'none') return undefined;
    const found = origin === 'person' ? [] : this.origins.strangersIn(chatId, original);
    // What an edit has added is the person's own.
    const kept = new Set((args === original ? found : addressesIn(args)).map(({ text }) => text));
    const strangers = found.filter(({ text }) => kept.has(text));
    const proposed = {
      chatId,
      server,
      tool,
      args,
      origin,
      strangers,
      consent,
      through,
      view,
      script,
      doubt: doubt?.(args),
    };
    return {
      proposed,
      subject: this.consent.subjectOf(server, tool),
      assessment: this.consent.assess(proposed),
    };
  }

  async #ask(
    call: Call,
    { proposed, subject, assessment }: Situation,
    find: FindTarget,
    { signal, draft }: { signal: AbortSignal; draft: FormDraft },
  ): Promise<{ answer: Answer; draft: FormDraft }> {
    const { server, tool, args } = proposed;
    const asksEveryTime = assessment.verdict === 'ask' ? assessment.everyTime : undefined;
    const offers = asksEveryTime ? [] : this.consent.offers(proposed, assessment);
    const isAlone = call.origin !== 'model' || requiresInteraction(tool) || assessment.changes !== undefined;
    const body: Approval = {
      kind: 'approval',
      origin: call.origin,
      tool: tool.name,
      title: tool.title,
      description: tool.description,
      labels: tool.labels,
      isFromScript: proposed.script && true,
      isBuiltIn: server === OWN_TOOLS,
      inputSchema: asObject(tool.inputSchema),
      arguments: args,
      asksEveryTime,
      changes: assessment.changes,
      strangers: proposed.strangers,
      offers: offers.map(({ id, label, covers, isForChatOnly }) => ({ id, label, covers, isForChatOnly })),
      sharesWith: isAlone
        ? undefined
        : isLabelledSafe(tool.labels) && !asksEveryTime
          ? 'safe-tools'
          : 'same-tool',
    };

    // Withdraws the question when the rules or the tool change, unless the change is this answer being saved.
    let saving = false;
    const outdated = new AbortController();
    const stopWatching = this.consent.changed.on(() => {
      if (saving) return;
      try {
        const now = this.#situation(call, find(), args);
        if (!sameJson([now?.subject, now?.assessment], [subject, assessment])) outdated.abort();
      } catch {
        outdated.abort();
      }
    });
    const check = async (answer: Answer, stop: AbortSignal): Promise<FieldErrors> => {
      if (answer.action !== 'allow' || !answer.arguments) return {};
      const errors = await argumentErrors({ definition: tool }, answer.arguments, stop);
      return errors.length > 0 ? { arguments: `These do not fit the tool: ${errors.join('; ')}.` } : {};
    };
    // Saved before the question settles, so that a settings file that cannot be written is reported in the dialog.
    const commit = (answer: Answer): FieldErrors => {
      saving = true;
      try {
        if (answer.action === 'deny' && answer.scope) this.consent.answerForScript(proposed, false);
        else if (answer.action === 'allow' && !asksEveryTime) this.#remember(answer, proposed, offers);
        return {};
      } catch (error) {
        return { scope: messageOf(error) };
      } finally {
        saving = false;
      }
    };
    const asker = {
      server: server === OWN_TOOLS ? 'Trefoil' : server,
      chatId: call.chatId,
      signal: AbortSignal.any([signal, outdated.signal]),
    };
    const asked = this.questions.ask(asker, body, { check, commit, draft });
    const answer = await asked.answer.finally(stopWatching);
    return { answer, draft: asked.draft() ?? draft };
  }

  #remember({ scope, offer: offerId }: Allow, proposed: Proposed, offers: Offer[]): void {
    const { chatId, server, tool, view } = proposed;
    const offer = offers.find(({ id }) => id === offerId);
    if ((offerId !== undefined && !offer) || (offer?.isForChatOnly && scope !== 'chat'))
      throw new Problem('That was not offered for this call.');
    if (scope === 'always') this.consent.allowAlways(server, offer ?? { tools: [tool] });
    else if (scope === 'chat') this.consent.allowances.add(chatId, server, offer);
    else if (scope === 'view' && view) this.consent.allowances.addView(view);
    else if (scope === 'script') this.consent.answerForScript(proposed, true);
  }
}
