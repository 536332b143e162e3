import { citedMarkdown } from '#shared/chat/citations';
import { Problem } from '#shared/base/failure';
import { isBlank } from '#shared/text/format';
import type { Entry } from '../store/entries/entry';
import { segmentsOfEntry } from './web/segments';

const startsTurn = ({ kind }: Entry): boolean => kind === 'user' || kind === 'prompt';

/** All that Claude wrote in the turn that holds this entry, without its thinking and its calls. */
export function replyText(path: readonly Entry[], entryId: number): string {
  const position = path.findIndex(({ id }) => id === entryId);
  if (position < 0) throw new Problem('That reply is not in this branch of the chat.');
  const start = path.findLastIndex((entry, index) => index < position && startsTurn(entry));
  const end = path.findIndex((entry, index) => index > position && startsTurn(entry));
  const texts = path
    .slice(start + 1, end < 0 ? undefined : end)
    .flatMap((entry) => (entry.kind === 'assistant' ? segmentsOfEntry(entry) : []))
    .flatMap((segment) => (segment.type === 'text' && !isBlank(segment.text) ? [segment] : []));
  if (texts.length === 0) throw new Problem('This reply has no text to copy.');
  return citedMarkdown(texts);
}
