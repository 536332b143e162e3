import type { Fork, Item, Segment } from '#shared/chat/chat';

export interface Row {
  key: string;
  item: Item;
  /** The forks between the item before this one and this one. */
  forks?: Fork[];
  /** The last part of a reply that is over. */
  endsReply: boolean;
  /** Its turn has text so far, or may have some on a page that is not loaded. */
  canCopy: boolean;
  /** The item before the unbroken reply that this one is part of, if it is loaded. */
  follows?: number;
}

const STREAMING_ID = Number.MAX_SAFE_INTEGER;

export const isStreaming = ({ id }: Item): boolean => id === STREAMING_ID;

const isClaude = (item?: Item): boolean => item?.kind === 'reply' && !item.byHand;

const replyKeys = new WeakMap<Item, string>();

/** A reply is keyed by the item that was first before it, so that it keeps its elements, and any selection, when its stream ends. */
function keyOfReply(reply: Item, previous?: Item): string {
  const key = replyKeys.get(reply) ?? (previous ? `after-${previous.id}` : String(reply.id));
  replyKeys.set(reply, key);
  return key;
}

export function rowsOf(items: Item[], streaming: Segment[], forks: Fork[], busy: boolean): Row[] {
  // Of several saves of one file in a row, the last stands for them all.
  const shown = items.filter((item, index) => {
    const next = items[index + 1];
    return item.kind !== 'file' || next?.kind !== 'file' || next.name !== item.name;
  });
  const all: Item[] =
    streaming.length > 0 ? [...shown, { id: STREAMING_ID, kind: 'reply', segments: streaming }] : shown;
  const forksByItem = Map.groupBy(forks, ({ taken }) => all.find(({ id }) => id >= taken));
  let canCopy = true;
  let follows: number | undefined;
  return all.map((item, index) => {
    if (item.kind === 'user' || item.kind === 'prompt') canCopy = false;
    else if (item.kind === 'reply') canCopy ||= item.segments.some(({ type }) => type === 'text');
    if (!isClaude(item) || !isClaude(all[index - 1])) follows = all[index - 1]?.id;
    return {
      item,
      follows,
      key: item.kind === 'reply' ? keyOfReply(item, all[index - 1]) : String(item.id),
      forks: forksByItem.get(item),
      endsReply: isClaude(item) && !isClaude(all[index + 1]) && !(busy && index === all.length - 1),
      canCopy,
    };
  });
}
