import type {
  BetaImageBlockParam,
  BetaRequestDocumentBlock,
  BetaTextBlockParam,
} from '@anthropic-ai/sdk/resources/beta/messages/messages';
import type { Block } from '#shared/content/content';
import { formatBytes, formatNumber } from '#shared/text/format';
import type { Blobs } from '../../store/blobs';
import type { ModelTraits } from '../traits';

export type ApiBlock = BetaTextBlockParam | BetaImageBlockParam | BetaRequestDocumentBlock;

/** Base64 takes four bytes for three. */
export const BASE64_GROWTH = 4 / 3;
/** A PDF has to leave some of the window for the tools and the chat. */
const PDF_SHARE_OF_WINDOW = 0.9;

/** Why this model gets a PDF's text instead of the file, in words that go after "because". */
export function whySentAsText(block: Block, model: ModelTraits): string | undefined {
  if (block.type !== 'pdf' || !block.asText) return undefined;
  if (!model.pdfs) return `${model.speaker} cannot read PDFs`;
  if (block.pages > model.mediaLimit)
    return `it has ${formatNumber(block.pages)} pages, and ${model.speaker} reads at most ${model.mediaLimit} here`;
  if (block.asText.fileSize * BASE64_GROWTH > model.requestBytes)
    return `it is too large for this provider, which takes ${formatBytes(model.requestBytes)} in one request`;
  if (block.tokens > PDF_SHARE_OF_WINDOW * model.window && block.asText.tokens < block.tokens)
    return 'its pages would fill the model’s window';
  return undefined;
}

/** The block itself, or the text of a PDF that this model cannot take. */
export function inFormFor(model: ModelTraits, block: Block): Block {
  if (block.type !== 'pdf' || !block.asText || !whySentAsText(block, model)) return block;
  return { type: 'stored-text', blob: block.asText.blob, tokens: block.asText.tokens };
}

export function leftOut(block: Pick<Block, 'type'>, reason: string): BetaTextBlockParam {
  const what = { image: 'An image', pdf: 'A PDF', text: 'Text', 'stored-text': 'Text' }[block.type];
  return { type: 'text', text: `[${what} was left out here, because ${reason}.]` };
}

export function toApiBlock(block: Block, traits: ModelTraits, blobs: Blobs): ApiBlock {
  if (block.type === 'text') return block;
  if (block.type === 'stored-text') return { type: 'text', text: blobs.text(block.blob) };
  if (!(block.type === 'image' ? traits.images : traits.pdfs))
    return leftOut(block, 'this model cannot read it');
  const data = blobs.read(block.blob).toString('base64');
  if (block.type === 'image')
    return { type: 'image', source: { type: 'base64', media_type: block.mediaType, data } };
  return {
    type: 'document',
    title: block.title,
    source: { type: 'base64', media_type: 'application/pdf', data },
  };
}
