import { extentOf } from './measure';
import type { ImageFormat } from './messages';
import { assertDrawable, faultIn } from './svg-checks';

/** Gives what was drawn as an SVG file. For a PNG, it need only suit this browser. */
export type Exportable = (format?: ImageFormat) => string | Promise<string>;

const PNG = { scale: 2, longestSide: 8_000 };
/** Room for strokes, which a measured box leaves out. */
const STROKE_PX = 8;
const FIXED_LENGTH = /^[\d.]+[a-z]*$/;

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
  if (!width || FIXED_LENGTH.test(svg.getAttribute('width') ?? '')) return;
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

/** With neither a `viewBox` nor a size, all beyond 300 by 150 would be cropped. A side that has a size keeps it. */
function giveViewBox(svg: SVGSVGElement, drawn: DOMRect): void {
  if (svg.viewBox.baseVal.width > 0) return;
  const span = (side: 'width' | 'height', start: number): [number, number] => {
    if (/^[\d.]+(px|pt|pc|mm|cm|in)?$/.test(svg.getAttribute(side) ?? ''))
      return [0, svg[side].baseVal.value];
    const from = start < 0 ? Math.floor(start) - STROKE_PX : 0;
    return [from, Math.ceil(start + drawn[side]) + STROKE_PX - from];
  };
  const [x, width] = span('width', drawn.x);
  const [y, height] = span('height', drawn.y);
  svg.setAttribute('viewBox', `${x} ${y} ${width} ${height}`);
  svg.setAttribute('width', String(width));
  svg.setAttribute('height', String(height));
}

export async function drawPicture(
  stage: HTMLElement,
  code: string,
  warn?: (reason: string) => void,
): Promise<Exportable> {
  if (/<svg\b/i.test(code) && !/<\/svg\s*>|<svg\b[^<>]*\/>/i.test(code))
    throw new Error('It is cut off before its closing </svg>.');
  const svg = parseSvg(code);
  assertDrawable(svg);
  const fault = faultIn(code);
  const drawn = extentOf(svg);
  if (drawn.width === 0 && drawn.height === 0) {
    // An animation may start from nothing.
    const isAnimated = /<animate|<set\b|@keyframes/.test(code);
    if (fault !== undefined || !isAnimated) throw new Error(fault ?? 'It draws nothing.');
  }
  if (fault) warn?.(fault);
  giveViewBox(svg, drawn);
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
