import mime from 'mime';
import { decodeText } from '../base/text';

/** Enough to find a control character in a binary file, or the root of an SVG. */
const HEAD_BYTES = 64_000;

/** RTF is written in plain characters, but is a document. */
export const isRtf = (text: string): boolean => text.startsWith('{\\rtf1');

/** The type of content that is not text. The declared type is only a claim, so the bytes decide wherever they can. */
export async function binaryTypeOf(bytes: Uint8Array, claimed?: string): Promise<string | undefined> {
  const { fileTypeFromBuffer } = await import('file-type');
  const detected = (await fileTypeFromBuffer(bytes).catch(() => undefined))?.mime;
  const declared = claimed?.split(';')[0]?.trim().toLowerCase() ?? 'application/octet-stream';
  const isMedia = /^(image|audio|video)\//.test(declared);
  const head = decodeText(bytes.subarray(0, HEAD_BYTES));
  if (isRtf(head)) return 'application/rtf';
  // eslint-disable-next-line no-control-regex -- these do not occur in text
  if (detected !== 'application/pdf' && !isMedia && !/[\u0000-\u0006\u000e-\u0019]/.test(head))
    return undefined;
  if (isMedia && !detected?.startsWith('image/') && head.includes('<svg')) return 'image/svg+xml';
  return detected?.replace('image/apng', 'image/png') ?? declared;
}

/** Only an image's or a PDF's extension is trusted: `.ts` is registered as video, and `.svg` is more use as text. */
export function typeFromName(name: string): string | undefined {
  const type = mime.getType(name) ?? '';
  return /^(text\/|image\/(png|jpeg|gif|webp)|application\/(json|pdf))/.test(type) ? type : undefined;
}
