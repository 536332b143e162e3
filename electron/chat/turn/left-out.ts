import { stringifyJson } from '#shared/json/exact-json';
import type { BlobId, Block } from '#shared/content/content';
import { count, formatBytes } from '#shared/text/format';
import { sum } from '../../content/tokens';
import type { Path } from '../../store/entries/entry';
import { type Chat, notice } from '../chat';
import type { BuiltRequest } from '../request/build';
import type { SentMedia } from '../request/message-list';

const MOST_BYTES_PER_TOKEN = 8;

const list = (items: Iterable<string>): string => new Intl.ListFormat('en').format(items);

export function leaveOutMedia(chat: Chat, media: SentMedia[], why: string): void {
  const what = count(media.length, media.every(({ block }) => block.type === 'pdf') ? 'PDF' : 'image');
  const names = list(new Set(media.map(({ name }) => name)));
  chat.store.transaction(() => {
    chat.append({ kind: 'refusal', what: 'media', positions: media.map(({ position }) => position) });
    chat.append(
      notice(`Left out ${what} (${names}), which ${chat.scope.model.speaker} no longer sees. ${why}`),
    );
  });
}

/**
 * The media to leave out so that the rest fits in `limit`. Those that came with the last message stay if they can. Of the
 * older ones only half the room is kept, so that the next image does not alter the request again.
 */
function excess(
  media: SentMedia[],
  limit: number,
  sizeOf: (sent: SentMedia) => number,
  lastReply: number,
): SentMedia[] {
  if (sum(media.map(sizeOf)) <= limit) return [];
  const isUnseen = ({ path }: SentMedia): boolean => Number(path.split('.')[1]) > lastReply;
  let kept = 0;
  // One that is too large by itself takes no room from the others.
  const isOver = (sent: SentMedia): boolean =>
    sizeOf(sent) > limit || (kept += sizeOf(sent)) > (isUnseen(sent) ? limit : limit / 2);
  return media.toReversed().filter(isOver).reverse();
}

export const bytesOf = ({ request }: BuiltRequest): number => Buffer.byteLength(stringifyJson(request));

/** Keeps the newest images and PDFs within the model's limits on number and on bytes. True if it had to leave any out. */
export function trimMedia(chat: Chat, built: BuiltRequest): boolean {
  const { media, request } = built;
  const { mediaLimit, requestBytes, window } = chat.scope.model;
  const lastReply = request.messages.findLastIndex(({ role }) => role === 'assistant');
  let dropped = excess(media, mediaLimit, ({ block }) => (block.type === 'pdf' ? block.pages : 1), lastReply);
  let why = `This model takes at most ${mediaLimit} images or PDF pages at a time.`;
  const mediaBytes = sum(media.map(({ bytes }) => bytes));
  // Measuring the whole request is slow, so it is done only near the limit.
  if (dropped.length === 0 && mediaBytes > 0 && mediaBytes + MOST_BYTES_PER_TOKEN * window > requestBytes) {
    const room = requestBytes - (bytesOf(built) - mediaBytes);
    dropped = excess(media, room, ({ bytes }) => bytes, lastReply);
    why = `This provider takes at most ${formatBytes(requestBytes)} in one request.`;
  }
  if (dropped.length > 0) leaveOutMedia(chat, dropped, why);
  return dropped.length > 0;
}

/** What the person knows these files by. */
function namesOf(blobs: BlobId[], path: Path): string {
  const holdsOne = ({ blocks }: { blocks: Block[] }): boolean =>
    blocks.some((block) =>
      blobs.some(
        (blob) =>
          ('blob' in block && block.blob === blob) || (block.type === 'pdf' && block.asText?.blob === blob),
      ),
    );
  const names = path.flatMap((entry) => {
    if (entry.kind === 'user') return entry.attachments.filter(holdsOne).map(({ name }) => name);
    if (entry.kind === 'prompt') return entry.messages.some(holdsOne) ? [`the prompt ${entry.name}`] : [];
    return entry.kind === 'results' && entry.results.some(holdsOne) ? ['a tool’s result'] : [];
  });
  return list(new Set(names));
}

/** True if the request found files missing, which is now recorded and reported. */
export function reportLostFiles(chat: Chat, { lost }: BuiltRequest): boolean {
  if (lost.length === 0) return false;
  const text = `The stored copy of ${namesOf(lost, chat.path)} is missing or damaged, so ${chat.scope.model.speaker} no longer sees it. Attach it again if it is still needed.`;
  chat.store.transaction(() => {
    chat.append({ kind: 'refusal', what: 'missing', blobs: lost });
    chat.append(notice(text));
  });
  return true;
}
