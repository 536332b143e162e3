import type { Block } from '#shared/content/content';
import type { Blobs } from '../../store/blobs';
import type { Entry } from '../../store/entries/entry';
import { plainTexts } from '../../store/entries/reply-blocks';

export interface PlainMessage {
  role: 'user' | 'assistant';
  text: string;
}

function blocksAsText(blocks: Block[], blobs: Blobs): string {
  const texts = blocks.map((block) => {
    if (block.type === 'text') return block.text;
    return block.type === 'stored-text' && blobs.has(block.blob) ? blobs.text(block.blob) : `[${block.type}]`;
  });
  return texts.join('\n');
}

/** What Claude saw of an entry, as text alone. */
export function asPlainMessages(entry: Entry, blobs: Blobs): PlainMessage[] {
  switch (entry.kind) {
    case 'summary':
      return [{ role: 'user', text: `[Summary of what came before]\n${entry.text}` }];
    case 'user':
      return [
        {
          role: 'user',
          text: [...entry.attachments.map(({ blocks }) => blocksAsText(blocks, blobs)), entry.text].join(
            '\n',
          ),
        },
      ];
    case 'prompt':
      return entry.messages.map(({ role, blocks }) => ({ role, text: blocksAsText(blocks, blobs) }));
    case 'results':
      return entry.results.map(({ blocks }) => ({
        role: 'user',
        text: `[Tool result]\n${blocksAsText(blocks, blobs)}`,
      }));
    case 'assistant':
      return plainTexts(entry.blocks).map((text) => ({ role: 'assistant', text }));
    default:
      return [];
  }
}
