import type { Blobs } from '../blobs';
import type { EntryBody } from './entry';

/** A larger file is data rather than a document, and would swell the search index with each version. */
const DOCUMENT_BYTES = 500_000;

/** What the person or Claude wrote in a message or a document, without thinking, calls or the content of attachments. */
export function proseOf(entry: EntryBody, blobs: Blobs, mostBytes = DOCUMENT_BYTES): string {
  switch (entry.kind) {
    case 'user':
      return [...entry.attachments.map(({ name }) => `[Attached: ${name}]`), entry.text].join('\n').trim();
    case 'prompt':
      return [`/${entry.name}`, ...Object.values(entry.arguments)].join(' ');
    case 'assistant':
      return entry.blocks
        .map((block) => (block.type === 'text' ? block.text : ''))
        .join('')
        .trim();
    case 'file': {
      const heading = `The file ${entry.name}, version ${entry.number}`;
      if (entry.binary || !blobs.has(entry.blob)) return `[${heading}, which cannot be given here as text.]`;
      if (entry.size > mostBytes)
        return `[${heading}, which is too large to recall. The user can attach it.]`;
      return `[${heading}]\n${blobs.text(entry.blob)}`;
    }
    default:
      return '';
  }
}
