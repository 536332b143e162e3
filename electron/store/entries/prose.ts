import { FILE_TOOL } from '#shared/chat/files';
import { asObject, asString } from '#shared/json/json';
import type { EntryBody } from './entry';

/** The words that a call put in one of the chat's files. */
export function writtenInFile(tool: string, input: unknown): string | undefined {
  const { name, text, new: put = text } = asObject(input);
  const words = tool === FILE_TOOL ? asString(put) : undefined;
  return words && `[Written in ${asString(name) ?? 'a file'}, which may have been revised since:]\n${words}`;
}

/** What the person or Claude wrote in a message, without thinking, other calls or the content of attachments. */
export function proseOf(entry: EntryBody): string {
  if (entry.kind === 'user')
    return [...entry.attachments.map(({ name }) => `[Attached: ${name}]`), entry.text].join('\n').trim();
  if (entry.kind !== 'assistant') return '';
  return entry.blocks
    .map((block) => {
      const written = block.type === 'tool_use' && writtenInFile(block.name, block.input);
      return block.type === 'text' ? block.text : written ? `\n\n${written}\n\n` : '';
    })
    .join('')
    .trim();
}
