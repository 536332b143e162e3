import { type BinaryPart, IMAGE_TYPES, type MediaBlock } from '#shared/content/content';
import type { Fitting } from '#shared/content/images';
import type { Blobs } from '../store/blobs';
import { describedOnly, type Piece, type Reading } from './piece';
import { imageTokens } from './tokens';

/** Decodes a stored image. Gives text if it has a reason for refusing, and nothing if the image does not decode. */
export type FitImage = (part: BinaryPart) => Promise<Fitting | string | undefined>;

/** What Claude and the person are told of an image that became several. */
function explain({ images: { length }, cutFrom, pages }: Fitting): Pick<Piece, 'remark' | 'loss'> {
  if (cutFrom)
    return { remark: `It is cut into ${length} overlapping parts, from the ${cutFrom}, to stay readable.` };
  if (pages > length) return { loss: `Only the first ${length} of its ${pages} pages are sent.` };
  return pages > 1 ? { remark: `Each of its ${pages} pages is an image.` } : {};
}

export async function readImage(
  { blobs, fitImage }: { blobs: Blobs; fitImage: FitImage },
  { chatId }: Reading,
  part: BinaryPart,
): Promise<Piece> {
  const fitting = await fitImage(part);
  if (typeof fitting === 'string') return describedOnly(part, fitting);
  const accepted = IMAGE_TYPES.find((type) => type === part.mimeType);
  const blocks: Extract<MediaBlock, { type: 'image' }>[] = [];
  for (const { width, height, copy } of fitting?.images ?? []) {
    const mediaType = copy?.mediaType ?? accepted;
    const blob = copy ? await blobs.put(chatId, Buffer.from(copy.base64, 'base64')) : part.blob;
    if (mediaType) blocks.push({ type: 'image', blob, mediaType, tokens: imageTokens(width, height) });
  }
  const [first] = blocks;
  if (!fitting || !first) return describedOnly(part, 'it could not be decoded as an image');
  const { remark, loss } = explain(fitting);
  const said = remark ?? loss;
  // The window cannot show these formats either.
  const preview = /tiff|hei[cf]/.test(part.mimeType ?? '')
    ? { blob: first.blob, mimeType: first.mediaType }
    : undefined;
  return { part: { ...part, preview }, forClaude: [...(said ? [`[${said}]`] : []), ...blocks], remark, loss };
}
