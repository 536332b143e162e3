import type { EntryBody } from './entry';

/** What the person or Claude wrote in a message, without thinking, calls or the content of attachments. */
export function proseOf(entry: EntryBody): string {
  if (entry.kind === 'user')
    return [...entry.attachments.map(({ name }) => `[Attached: ${name}]`), entry.text].join('\n').trim();
  if (entry.kind !== 'assistant') return '';
  return entry.blocks
    .flatMap((block) => (block.type === 'text' ? block.text : []))
    .join('')
    .trim();
}
