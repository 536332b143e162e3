// The hidden page in which main has strangers' images decoded, since it is sandboxed and can be ended.
import { IMAGE_TYPES } from '#shared/content/content';
import type { FittedImage, Fitting } from '#shared/content/images';
import { LIMITS } from '#shared/base/limits';
import { pagesOf, type Picture, TooLarge } from './decode';
import { layOut, type Region } from './layout';

/** As base64 this stays under 5 MB, the lowest limit of any provider. */
const MOST_BYTES = 3_700_000;
const HEADER_BYTES = 200_000;

function draw({ source }: Picture, region: Region, scale: number, isPhoto: boolean): FittedImage {
  const width = Math.max(1, Math.round(region.width * scale));
  const height = Math.max(1, Math.round(region.height * scale));
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  context.imageSmoothingQuality = 'high';
  context.drawImage(source, region.x, region.y, region.width, region.height, 0, 0, width, height);
  let url = isPhoto ? undefined : canvas.toDataURL('image/png');
  // JPEG has no transparency, and would make it black.
  Object.assign(context, { globalCompositeOperation: 'destination-over', fillStyle: 'white' });
  context.fillRect(0, 0, width, height);
  for (let quality = 0.9; !url || url.length * 0.75 > MOST_BYTES; quality /= 2)
    url = canvas.toDataURL('image/jpeg', quality);
  const mediaType = url.startsWith('data:image/png') ? 'image/png' : 'image/jpeg';
  return { width, height, copy: { base64: url.slice(url.indexOf(',') + 1), mediaType } };
}

/** EXIF data may say which way is up, which the API does not read. A copy is upright, and has none. */
async function mustCopy(file: Blob): Promise<boolean> {
  const isAccepted = IMAGE_TYPES.some((type) => type === file.type) && file.size <= MOST_BYTES;
  return !isAccepted || /Exif\0\0|eXIf/.test(await file.slice(0, HEADER_BYTES).text());
}

async function fit(file: Blob): Promise<Fitting> {
  const pages = await pagesOf(file);
  const fitting: Fitting = { images: [], pages: pages.length };
  const isPhoto = /jpeg|hei[cf]/.test(file.type);
  for (const decode of pages.slice(0, LIMITS.imageParts)) {
    const picture = await decode();
    const { width, height } = picture;
    const { regions, scale } = layOut(width, height, pages.length === 1 ? LIMITS.imageParts : 1);
    if (regions.length > 1) fitting.cutFrom = height >= width ? 'top' : 'left';
    else if (scale === 1 && !(await mustCopy(file))) return { ...fitting, images: [{ width, height }] };
    fitting.images.push(...regions.map((region) => draw(picture, region, scale, isPhoto)));
  }
  return fitting;
}

/** Gives text if it has a reason for refusing, and nothing if the image does not decode. */
async function fitImage(url: string): Promise<Fitting | string | undefined> {
  try {
    return await fit(await (await fetch(url)).blob());
  } catch (error) {
    return error instanceof TooLarge ? error.message : undefined;
  }
}

Object.assign(window, { fitImage });
