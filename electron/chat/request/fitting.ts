import type { Attachment, Block } from '#shared/content/content';
import { count, formatBytes } from '#shared/text/format';
import { BASE64_GROWTH, inFormFor, whySentAsText } from '../../model/api/blocks';
import type { ModelTraits } from '../../model/traits';
import type { Blobs } from '../../store/blobs';
import { carriersOf, type Path } from '../../store/entries/entry';
import type { Scope } from '../scope';
import { unreadTokens } from './cost';
import { attachmentsOn, lastOf, mediaIn, sinceSummary } from './history';

const NO_TEXT = ' It has no text to send instead, as with a scan.';

const scanNote = (block: Block): string => (block.type === 'pdf' && block.isScan ? NO_TEXT : '');

/** Why a request could never carry this content, even alone. */
export function whyTooLarge(blocks: Block[], model: ModelTraits, blobs: Blobs): string | undefined {
  for (const block of blocks.map((one) => inFormFor(model, one))) {
    if (!(block.type === 'image' && model.images) && !(block.type === 'pdf' && model.pdfs)) continue;
    const size = blobs.size(block.blob);
    if (size * BASE64_GROWTH > model.requestBytes)
      return `It is ${formatBytes(size)}. This provider takes ${formatBytes(model.requestBytes)} in one request, which holds a file of at most ${formatBytes(model.requestBytes / BASE64_GROWTH)}.${scanNote(block)}`;
    if (block.type === 'pdf' && block.pages > model.mediaLimit)
      return `It has ${block.pages} pages, and ${model.speaker} reads at most ${model.mediaLimit} here.${scanNote(block)}`;
  }
  return undefined;
}

/** What the model will not get of this content, to be shown before it is sent. */
export function whatIsLeftOut(blocks: Block[], model: ModelTraits, blobs: Blobs): string | undefined {
  const pdf = blocks.find((block) => block.type === 'pdf' && !block.asText);
  if (blocks.some(({ type }) => type === 'image') && !model.images)
    return `${model.speaker} cannot read images, so it will not see this.`;
  if (pdf && !model.pdfs)
    return `${model.speaker} cannot read PDFs, so it will not see this.${scanNote(pdf)}`;
  return whyTooLarge(blocks, model, blobs);
}

/** What a model that takes over a chat will not get of its earlier files. It is said until that model has replied. */
export function lostInHandover(path: Path, model: ModelTraits, blobs: Blobs): string | undefined {
  const lastReply = lastOf(path, 'assistant');
  if (!lastReply || lastReply.model === model.id) return undefined;
  const visible = sinceSummary(path);
  const media = mediaIn(visible.flatMap(carriersOf));
  const unseen = media.filter((block) => whatIsLeftOut([block], model, blobs));
  const images = unseen.filter(({ type }) => type === 'image').length;
  const asText = media.filter((block) => whySentAsText(block, model)).length;
  const tables = attachmentsOn(visible).filter(({ wholeTokens }) => wholeTokens && !model.takesTools).length;
  const losses = [
    images > 0 && `will not see ${count(images, 'image')}`,
    unseen.length > images && `will not see ${count(unseen.length - images, 'PDF')}`,
    asText > 0 && `will get only the text of ${count(asText, 'PDF')}`,
    tables > 0 && `will see only a few rows of ${count(tables, 'table')}`,
  ].filter(Boolean);
  return losses.length > 0
    ? `Of this chat’s earlier files, ${model.speaker} ${losses.join(', and ')}.`
    : undefined;
}

/** An attachment as it stands with this model, which may take less of it than another would. */
export function asSentTo({ model, deniesQueries }: Scope, attachment: Attachment, blobs: Blobs): Attachment {
  const obstacle = model.takesTools
    ? deniesQueries && `Your deny rule ${deniesQueries} stops queries`
    : 'It cannot use tools';
  const unqueried =
    attachment.wholeTokens && obstacle
      ? `${model.speaker} will see only this table’s columns and a few rows. ${obstacle}.`
      : undefined;
  const { blocks, warning, remark, tokens } = attachment;
  const asText = blocks.flatMap((block) => {
    const reason = whySentAsText(block, model);
    return reason && block.type === 'pdf' ? [{ reason, loss: block.asText?.loss }] : [];
  });
  const together = (sentences: (string | undefined)[]): string | undefined =>
    [...new Set(sentences)].filter(Boolean).join(' ') || undefined;
  return {
    ...attachment,
    tokens: tokens - unreadTokens([attachment], model),
    warning:
      whatIsLeftOut(blocks, model, blobs) ??
      unqueried ??
      together([warning, ...asText.map(({ loss }) => loss)]),
    remark: together([
      remark,
      ...asText.map(({ reason }) => `Sent as text, without pictures or layout, because ${reason}.`),
    ]),
  };
}
