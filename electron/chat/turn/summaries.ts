import type { ContextCost } from '#shared/chat/chat';
import { Problem } from '#shared/base/failure';
import { isBlank } from '#shared/text/format';
import { ApiError } from '../../model/api/api-error';
import { quote } from '../../content/quoting';
import { StreamedReply } from '../../model/api/reply';
import { blockTokens, headWithin, sum } from '../../content/tokens';
import { type Entry, type Path, skillsOn } from '../../store/entries/entry';
import type { Models } from '../../model/models';
import { lastOf, pinnedOn, sinceSummary } from '../request/history';
import type { Job } from '../jobs';
import { asPlainMessages } from '../archive/plain-text';
import type { Chat } from '../chat';
import { waitToRetry } from './retry';

const FULL = 0.9;
const SKILL_SHARE = 0.25;

const SMALLEST_PIECE_TOKENS = 500;
/** In a small window, a piece must leave room for the summary before it and for the new one. */
const SUMMARY_TOKENS = 1_200;

const TASK = `Summarise the conversation above, so that you can carry on with the user from the summary alone. Keep their goals and preferences, what was decided, the facts, names, figures and code that still matter, what the tools did, and what remains to do. Reply with the summary only.`;

export function needsSummary({ path }: Chat, { total, window, tools }: ContextCost): boolean {
  // If it is the tools and the pinned files that fill the window, a summary would not help.
  return (
    total > FULL * window && tools + sum(pinnedOn(path).map(({ tokens }) => tokens)) < (FULL * window) / 2
  );
}

/** A conversation too long for one request is read in pieces, each with the summary of those before it. */
async function writeSummary(
  chat: Chat,
  models: Models,
  job: Job,
  transcript: string,
  wishes: string,
): Promise<string> {
  const traits = chat.scope.model;
  let pieceTokens = Math.min(
    traits.window * 0.7,
    traits.window - 1.5 * Math.min(traits.maxOutput, SUMMARY_TOKENS),
  );
  let summary = '';
  let retries = 0;
  for (let rest = transcript; rest !== '';) {
    job.show({ kind: 'compacting' });
    const piece = headWithin(rest, pieceTokens);
    const content = [
      summary && quote('summary', { of: 'what came before' }, summary),
      quote('conversation', {}, piece),
      TASK,
      wishes && `The user adds: ${wishes}`,
    ]
      .join('\n\n')
      .trim();
    const reply = new StreamedReply();
    try {
      const request = {
        model: traits.id,
        max_tokens: traits.maxOutput,
        messages: [{ role: 'user' as const, content }],
      };
      await models.stream(reply, traits, request, job);
    } catch (error) {
      if (
        error instanceof ApiError &&
        (error.isTooLong || error.isTooLarge) &&
        pieceTokens > SMALLEST_PIECE_TOKENS
      )
        pieceTokens = Math.min(pieceTokens, piece.length) / 2;
      else if (!(await waitToRetry(error, retries++, job))) throw error;
      continue;
    }
    if (isBlank(reply.text) || reply.stopReason !== 'end_turn')
      throw new Problem(`${traits.speaker} did not finish the summary, so the chat is unchanged.`);
    summary = reply.text;
    rest = rest.slice(piece.length);
  }
  return summary;
}

/** The latest that are still switched on, for as long as they leave most of the window free. */
function skillsToKeep({ scope }: Chat, summarised: Path): string[] {
  let room = scope.model.window * SKILL_SHARE;
  return skillsOn(summarised)
    .toReversed()
    .filter(({ skill, blocks }) => scope.isSkillOn(skill.key) && (room -= blockTokens(blocks)) >= 0)
    .map(({ skill }) => skill.key);
}

/**
 * Replaces, for Claude, the conversation by its summary. Pinned files, and messages that have no reply yet, stay as they
 * are. False if there was nothing to summarise.
 */
export async function summarise(chat: Chat, models: Models, job: Job, wishes = ''): Promise<boolean> {
  const visible = sinceSummary(chat.path);
  const answeredUpTo = lastOf(visible, 'assistant', 'results')?.id;
  if (answeredUpTo === undefined) return false;
  const pinned = pinnedOn(chat.path);
  const withoutPins = (entry: Entry): Entry =>
    entry.kind === 'user'
      ? { ...entry, attachments: entry.attachments.filter((one) => !pinned.includes(one)) }
      : entry;
  const answered = visible.filter(({ id }) => id <= answeredUpTo);
  const messages = answered.flatMap((entry) => asPlainMessages(withoutPins(entry), chat.store.blobs));
  const text = await writeSummary(
    chat,
    models,
    job,
    messages.map(({ role, text: words }) => `${role}: ${words}`).join('\n\n'),
    wishes.trim().toWellFormed(),
  );
  await job.keep(() =>
    chat.append({
      kind: 'summary',
      text,
      keepFrom: answeredUpTo + 1,
      keptSkills: skillsToKeep(chat, answered),
    }),
  );
  return true;
}
