import libheifUrl from 'libheif-js/libheif-wasm/libheif-bundle.mjs?url';
import { formatNumber } from '#shared/text/format';
import { LIMITS } from '#shared/base/limits';

/** One page of an image file, upright. */
export interface Picture {
  source: CanvasImageSource;
  width: number;
  height: number;
}

/** Each page is decoded only when it is asked for, so that a long scan is never in memory whole. */
type Pages = (() => Promise<Picture>)[];

interface HeifImage {
  get_width(): number;
  get_height(): number;
  is_primary(): boolean;
  display(into: ImageData, done: (filled: ImageData | null) => void): void;
}

interface Libheif {
  HeifDecoder: new () => { decode(bytes: Uint8Array): HeifImage[] };
}

/** By TIFF orientation, from 1: how the stored axes map onto the upright ones. */
const TURNS = [
  [1, 0, 0, 1],
  [-1, 0, 0, 1],
  [-1, 0, 0, -1],
  [1, 0, 0, -1],
  [0, 1, 1, 0],
  [0, 1, -1, 0],
  [0, -1, -1, 0],
  [0, -1, 1, 0],
] as const;

/** A reason that is fit to show, unlike a decoder's own errors. */
export class TooLarge extends Error {}

function refuseIfHuge(width: number, height: number): void {
  if (width * height > LIMITS.imagePixels)
    throw new TooLarge(`it has more than ${formatNumber(LIMITS.imagePixels / 1e6)} megapixels`);
}

async function upright(pixels: ImageData, orientation = 1): Promise<Picture> {
  const [a, b, c, d] = TURNS[orientation - 1] ?? TURNS[0];
  const [width, height] = a === 0 ? [pixels.height, pixels.width] : [pixels.width, pixels.height];
  const source = new OffscreenCanvas(width, height);
  const context = source.getContext('2d');
  context?.setTransform(a, b, c, d, width / 2, height / 2);
  context?.drawImage(await createImageBitmap(pixels), -pixels.width / 2, -pixels.height / 2);
  return { source, width, height };
}

/** libheif is under the LGPL, so it is loaded as a file of its own, which can be replaced. It turns images upright itself. */
async function fromHeif(file: Blob): Promise<Picture> {
  const { default: load } = (await import(/* @vite-ignore */ libheifUrl)) as { default: () => Libheif };
  const images = new (load().HeifDecoder)().decode(await file.bytes());
  const image = images.find((one) => one.is_primary());
  if (!image) throw new Error('It has no image.');
  refuseIfHuge(image.get_width(), image.get_height());
  const blank = new ImageData(image.get_width(), image.get_height());
  const pixels = await new Promise<ImageData | null>((resolve) => image.display(blank, resolve));
  if (!pixels) throw new Error('It is damaged.');
  return upright(pixels);
}

async function tiffPages(file: Blob): Promise<Pages> {
  const { default: tiff } = await import('utif2');
  const buffer = await file.arrayBuffer();
  const directories = tiff.decode(buffer).map((directory) => {
    const [kind = 0, width = 0, height = 0, orientation] = [254, 256, 257, 274].map(
      (tag) => (directory[`t${tag}`] as number[] | undefined)?.[0],
    );
    return { directory, width, height, orientation, isThumbnail: kind % 2 === 1 };
  });
  return directories
    .filter(({ isThumbnail, width }) => !isThumbnail && width > 0)
    .map(({ directory, width, height, orientation }) => () => {
      refuseIfHuge(width, height);
      const page = { ...directory };
      tiff.decodeImage(buffer, page);
      // The library gives a blank page for a compression that it does not know.
      if (page.data.every((byte) => byte === 0)) throw new Error('It is empty.');
      return upright(new ImageData(new Uint8ClampedArray(tiff.toRGBA8(page)), width, height), orientation);
    });
}

async function fromBrowser(file: Blob): Promise<Picture> {
  const source = new Image();
  const src = URL.createObjectURL(file);
  await new Promise((onload, onerror) => Object.assign(source, { onload, onerror, src })).finally(() =>
    URL.revokeObjectURL(src),
  );
  // An SVG may have no size of its own.
  return { source, width: source.naturalWidth || 300, height: source.naturalHeight || 150 };
}

export async function pagesOf(file: Blob): Promise<Pages> {
  if (file.type === 'image/tiff') return tiffPages(file);
  return [() => (/^image\/hei[cf]/.test(file.type) ? fromHeif(file) : fromBrowser(file))];
}
