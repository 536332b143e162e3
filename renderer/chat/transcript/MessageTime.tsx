import type { ReactNode } from 'react';
import type { Item } from '#shared/chat/chat';

const arrivals = new WeakMap<Item, Date>();

/** An item comes without a time only while it is being added. */
function dateOf(item: Item): Date {
  const date = arrivals.get(item) ?? new Date(item.at ?? Date.now());
  arrivals.set(item, date);
  return date;
}

let format: Intl.DateTimeFormat | undefined;

function inWords(date: Date): string {
  format ??= new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  return format.format(date);
}

/** Shows while its message is pointed at, or holds the focus. It is drawn by CSS, so that a selection does not copy it. */
export function MessageTime({ item }: { item: Item }): ReactNode {
  const date = dateOf(item);
  return (
    <time
      dateTime={date.toISOString()}
      data-words={inWords(date)}
      className="text-muted invisible self-center px-1.5 text-xs whitespace-nowrap group-focus-within/message:visible group-hover/message:visible before:content-[attr(data-words)]"
    />
  );
}
