import type { Call } from '#shared/chat/calls';
import type { Item, Passage, Passages } from '#shared/chat/chat';
import type { Part } from '#shared/content/content';
import { isNested } from '#shared/json/exact-number';
import { siteOf, type WebStep } from '#shared/chat/web';
import type { Store } from '../store/store';
import { pageOf } from './transcript';

/** One answer ends at whichever comes first, so that neither main nor the window is held up by it. */
const MOST = { entries: 400, chars: 100_000 };
const ENTRIES_AT_ONCE = 20;

/** The names and values in some data, without the punctuation of JSON, which is not shown. */
function wordsIn(value: unknown): string[] {
  if (!isNested(value)) return [String(value)];
  if (Array.isArray(value)) return value.flatMap(wordsIn);
  return Object.entries(value).flatMap(([key, item]) => [key, ...wordsIn(item)]);
}

function wordsOfPart(part: Part): string[] {
  if (part.kind === 'data') return wordsIn(part.value);
  if (part.kind === 'text') return [part.text];
  return part.kind !== 'link' && part.read ? [part.read.text] : [];
}

function textOfCall({ title, tool, arguments: args, outcome }: Call): string {
  // A stored result may be damaged, which its card says.
  const parts = Array.isArray(outcome?.parts) ? outcome.parts : [];
  return [title || tool, ...wordsIn(args), ...parts.flatMap(wordsOfPart)].join('\n');
}

function textOfStep({ target, sources }: WebStep): string {
  return [
    target,
    ...sources.flatMap((source) => [source.title || source.url, source.url && siteOf(source)]),
  ].join('\n');
}

function passagesOf(item: Item, calls: Call[]): Passage[] {
  const entryId = item.id;
  switch (item.kind) {
    case 'user':
      return [{ entryId, text: [...item.attachments.map(({ name }) => name), item.text].join('\n') }];
    case 'notice':
    case 'summary':
      return [{ entryId, text: item.text, isMarkdown: item.kind === 'summary' }];
    case 'file':
      return [];
    case 'prompt': {
      const words = item.messages.flatMap(({ parts }) => parts.flatMap(wordsOfPart));
      return [{ entryId, text: [`/${item.name}`, ...words].join('\n') }];
    }
    case 'reply':
      return item.segments.flatMap((shown, segment): Passage[] => {
        if (shown.type === 'web') return [{ entryId, segment, text: textOfStep(shown) }];
        if (shown.type !== 'call') return [{ entryId, segment, text: shown.text, isMarkdown: true }];
        const call = calls.find(({ id }) => id === shown.id);
        return call && !call.outcome?.file ? [{ entryId, segment, text: textOfCall(call) }] : [];
      });
  }
}

/** Some of the active path's text, from an entry on. If the path no longer has that entry, it is from the start. */
export function passagesFrom(store: Store, chatId: string, from: number): Passages {
  const path = store.entries.path(chatId);
  const position = path.findIndex(({ id }) => id === from);
  const start = Math.max(0, position);
  const passages: Passage[] = [];
  let [at, chars] = [start, 0];
  for (; at < Math.min(path.length, start + MOST.entries) && chars < MOST.chars; at += ENTRIES_AT_ONCE) {
    const { items, calls } = pageOf(store, chatId, path.slice(at, at + ENTRIES_AT_ONCE));
    for (const passage of items.flatMap((item) => passagesOf(item, calls))) {
      passages.push(passage);
      chars += passage.text.length;
    }
  }
  return { from: position < 0 ? 0 : from, passages, next: path[at]?.id };
}
