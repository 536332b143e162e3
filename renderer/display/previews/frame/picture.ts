import type { ImageFormat } from './messages';

/** Gives what was drawn as an SVG file. */
export type Exportable = () => string | Promise<string>;

const PNG = { scale: 2, longestSide: 8_000 };

/** HTML's parser forgives what XML's would not, such as a bare & or a missing namespace. */
export function parseSvg(text: string): SVGSVGElement {
  const svg = new DOMParser().parseFromString(text, 'text/html').querySelector('svg');
  if (!svg) throw new Error('There is no <svg> element in it.');
  return svg;
}

export const serialise = (svg: SVGSVGElement): string => new XMLSerializer().serializeToString(svg);

/** Without a size in pixels, a file opens at 300 by 150. */
export function giveSize(svg: SVGSVGElement): void {
  const { width, height } = svg.viewBox.baseVal;
  if (!width || /^[\d.]+[a-z]*$/.test(svg.getAttribute('width') ?? '')) return;
  svg.setAttribute('width', String(width));
  svg.setAttribute('height', String(height));
}

async function asImage(svg: string): Promise<HTMLImageElement> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg.toWellFormed())}`;
  await image.decode().catch(() => {
    throw new Error('It is not valid SVG.');
  });
  return image;
}

export async function drawPicture(stage: HTMLElement, code: string): Promise<Exportable> {
  const svg = parseSvg(code);
  giveSize(svg);
  const text = serialise(svg);
  const image = await asImage(text);
  image.alt = svg.querySelector('title')?.textContent ?? 'Picture';
  stage.replaceChildren(image);
  return () => text;
}

export async function toBytes(svg: string, format: ImageFormat): Promise<Uint8Array<ArrayBuffer>> {
  if (format === 'svg') return new TextEncoder().encode(svg);
  const image = await asImage(svg);
  const scale = Math.min(PNG.scale, PNG.longestSide / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(Math.ceil(image.width * scale), Math.ceil(image.height * scale));
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
}
