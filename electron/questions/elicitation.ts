import { z } from 'zod';
import { stringifyJson } from '#shared/json/exact-json';
import { Problem } from '#shared/base/failure';
import { type Field, type FieldErrors, fieldsOf } from '#shared/forms/form';
import { readForm } from '#shared/forms/form-values';
import { truncate } from '#shared/text/format';
import { asObject, type JsonObject } from '#shared/json/json';
import { LIMITS } from '#shared/base/limits';
import type { Answer } from '#shared/chat/questions';
import { isWebAddress } from '#shared/network/urls';
import { checkContent, checkForm } from './form-check';
import type { HookAnswer } from './hook-output';
import type { Hooks } from './hooks';
import type { Asked, Asker, Questions } from './queue';

const elicitParams = z.object({
  mode: z.enum(['form', 'url']).nullish(),
  message: z.string().catch(''),
  requestedSchema: z.record(z.string(), z.unknown()).nullish(),
  url: z.string().optional(),
  elicitationId: z.string().optional().catch(undefined),
});
type ElicitParams = z.infer<typeof elicitParams>;

/**
 * A server on the older protocol is told "accept" as soon as the browser opens, while the dialog stays open.
 * This callback gets the dialog's eventual answer, so that the caller can stop waiting if the person cancels.
 */
export type AfterOpening = (answer: Promise<Answer>) => void;

const MESSAGE_CHARS = 10_000;
const OUTCOMES = { accept: 'answered', decline: 'declined', cancel: 'cancelled' } as const;
const PAST_TENSE = { accept: 'accepted', decline: 'declined', cancel: 'cancelled' };

/** Says what became of a question. Only the first word counts, so a page that was opened stays on record as opened. */
type Report = (action: HookAnswer['action'], byHook?: true) => void;

function reporter({ onAsked }: Asker, { mode, url = '' }: ElicitParams): Report {
  const about =
    mode === 'url' ? ({ kind: 'page', host: new URL(url).host } as const) : ({ kind: 'form' } as const);
  let isReported = false;
  return (action, byHook) => {
    if (!isReported) onAsked?.({ ...about, outcome: OUTCOMES[action], byHook });
    isReported = true;
  };
}

function toAction({ action }: Answer): HookAnswer['action'] {
  if (action === 'submit' || action === 'done') return 'accept';
  return action === 'decline' ? 'decline' : 'cancel';
}

/** Answers a server's forms and browser steps, by a hook or by asking. Answers are never stored or logged. */
export class Elicitation {
  readonly #browserSteps = new Map<string, Asked>();

  constructor(
    private readonly questions: Questions,
    private readonly hooks: Hooks,
    private readonly note: (chatId: string | undefined, text: string) => void,
  ) {}

  async elicit(asker: Asker, raw: unknown, afterOpening?: AfterOpening): Promise<HookAnswer> {
    const params = this.#accept(asker, raw);
    const report = reporter(asker, params);
    const answer = await this.#answer(asker, params, report, afterOpening);
    report(answer.action);
    return answer;
  }

  async #answer(
    asker: Asker,
    params: ElicitParams,
    report: Report,
    afterOpening?: AfterOpening,
  ): Promise<HookAnswer> {
    if (this.questions.isSilenced(asker.server)) return { action: 'decline' };
    const fields = params.mode === 'url' ? undefined : fieldsOf(params.requestedSchema ?? {});
    const vet = async (answer: HookAnswer): Promise<HookAnswer | string> => {
      if (answer.action !== 'accept' || !fields) return { action: answer.action };
      const content = await checkContent(fields, answer.content ?? {}, asker.signal);
      return typeof content === 'string' ? content : { action: 'accept', content };
    };
    const about = { mode: params.mode ?? 'form', elicitation_id: params.elicitationId };

    const request = {
      ...about,
      message: params.message,
      url: params.url,
      requested_schema: params.requestedSchema ?? undefined,
    };
    const hooked = await this.hooks.run('Elicitation', asker, request, vet);
    // Withdrawing the question cuts the check of a hook's answer short, so that answer must not be used.
    const withdrawn = (): boolean => asker.signal.aborted;
    if (withdrawn()) return { action: 'cancel' };
    if (hooked.answer) {
      this.note(
        asker.chatId,
        `A hook answered ${asker.server}’s question for you, and ${PAST_TENSE[hooked.answer.action]} it. ${hooked.report ?? ''}`.trim(),
      );
      report(hooked.answer.action, true);
      return hooked.answer;
    }

    let hookFailure = hooked.report;
    let typed: JsonObject | undefined;
    for (let amend = true; ; amend = false) {
      const answer = fields
        ? await this.#askForm(asker, params.message, fields, { hookFailure, typed })
        : await this.#askBrowserStep(asker, params, report, hookFailure, afterOpening);
      if (!amend || withdrawn()) return answer;

      const amended = await this.hooks.run('ElicitationResult', asker, { ...about, ...answer }, (given) =>
        vet({ content: answer.content, ...given }),
      );
      if (withdrawn()) return { action: 'cancel' };
      if (amended.answer) {
        report(amended.answer.action, true);
        this.note(
          asker.chatId,
          `A hook changed your answer to ${asker.server}, and ${PAST_TENSE[amended.answer.action]} the question. ${amended.report ?? ''}`.trim(),
        );
      }
      if (amended.answer || !amended.report) return amended.answer ?? answer;
      if (!fields || answer.action !== 'accept') {
        this.note(asker.chatId, `${amended.report} Your answer went to ${asker.server} as you gave it.`);
        return answer;
      }
      // The hook may have been there to redact, so the person decides whether to send the answer as it is.
      hookFailure = `${amended.report} Submit again to send your answer as it is.`;
      typed = answer.content;
    }
  }

  /** The server says that a browser step is over. Unknown and finished ids are ignored. */
  complete(server: string, elicitationId: string): void {
    this.#browserSteps.get(stringifyJson([server, elicitationId]))?.settle({ action: 'done' });
  }

  #accept({ server, chatId }: Asker, raw: unknown): ElicitParams {
    const refuse = (what: string): never => {
      this.note(chatId, `${server} ${what}, so Trefoil refused it.`);
      throw new Problem(`The server ${what}.`);
    };
    const params = elicitParams.safeParse(raw).data ?? refuse('sent a question that could not be read');
    if (params.mode === 'url' && !isWebAddress(params.url ?? '')) {
      refuse(`asked to open “${truncate(params.url ?? '', 100)}”, which is not an http or https address`);
    }
    if (Object.keys(asObject(params.requestedSchema?.properties)).length > LIMITS.formFields) {
      refuse(`sent a form with more than ${LIMITS.formFields} fields`);
    }
    return { ...params, message: truncate(params.message, MESSAGE_CHARS) };
  }

  async #askForm(
    asker: Asker,
    message: string,
    blank: Field[],
    { hookFailure, typed }: { hookFailure?: string; typed?: JsonObject },
  ): Promise<HookAnswer> {
    const fields = typed ? blank.map((field) => ({ ...field, default: typed[field.name] })) : blank;
    const check = async (given: Answer, signal: AbortSignal): Promise<FieldErrors> =>
      given.action === 'submit' ? (await checkForm(fields, given.draft, signal)).errors : {};
    const answer = await this.questions.ask(asker, { kind: 'form', message, fields }, { hookFailure, check })
      .answer;
    return answer.action === 'submit'
      ? { action: 'accept', content: readForm(fields, answer.draft).values }
      : { action: toAction(answer) };
  }

  async #askBrowserStep(
    asker: Asker,
    { message, url = '', elicitationId }: ElicitParams,
    report: Report,
    hookFailure?: string,
    afterOpening?: AfterOpening,
  ): Promise<HookAnswer> {
    const opened = Promise.withResolvers<'opened'>();
    void opened.promise.then(() => report('accept'));
    const step = this.questions.ask(
      asker,
      { kind: 'url', message, url: new URL(url).href, opened: false },
      { hookFailure, onBrowserOpened: () => opened.resolve('opened') },
    );
    if (elicitationId !== undefined) {
      const key = stringifyJson([asker.server, elicitationId]);
      this.#browserSteps.set(key, step);
      void step.answer.then(() => this.#browserSteps.get(key) === step && this.#browserSteps.delete(key));
    }
    const first = await Promise.race(afterOpening ? [step.answer, opened.promise] : [step.answer]);
    if (first !== 'opened') return { action: toAction(first) };
    afterOpening?.(step.answer);
    return { action: 'accept' };
  }
}
