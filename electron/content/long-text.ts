import type { Block, TextPart } from '#shared/content/content';
import { isBlank, sliceText } from '#shared/text/format';
import type { Blobs } from '../store/blobs';
import type { Content, Naming } from './piece';
import { textTokens } from './tokens';

export type BlobSink = Pick<Blobs, 'put'>;

/** Longer text goes in a blob, so that rows and messages to the renderer stay small. */
const INLINE_CHARS = 20_000;

export async function textPart(
  blobs: BlobSink,
  chatId: string,
  text: string,
  naming: Naming = {},
): Promise<TextPart> {
  const blob = text.length > INLINE_CHARS ? await blobs.put(chatId, text) : undefined;
  return { kind: 'text', ...naming, text: sliceText(text, 0, INLINE_CHARS), length: text.length, blob };
}

/** Blank text is dropped, because the API refuses it. */
export async function toBlocks(blobs: BlobSink, chatId: string, contents: Content[]): Promise<Block[]> {
  const blocks: Block[] = [];
  for (const content of contents) {
    if (typeof content !== 'string') blocks.push(content);
    else if (isBlank(content)) continue;
    else if (content.length <= INLINE_CHARS) blocks.push({ type: 'text', text: content.toWellFormed() });
    else
      blocks.push({
        type: 'stored-text',
        blob: await blobs.put(chatId, content),
        tokens: textTokens(content),
      });
  }
  return blocks;
}
