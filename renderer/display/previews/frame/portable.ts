// Other programs know far less SVG than a browser does: no CSS variables, and few selectors.
import { SVG_NAMESPACE, whileLaidOut } from './measure';
import { serialise } from './picture';

const COLOURS = { fill: 'fill-opacity', stroke: 'stroke-opacity', 'stop-color': 'stop-opacity' };
const LINES = [
  'stroke-width',
  'stroke-dasharray',
  'stroke-linecap',
  'stroke-linejoin',
  'fill-rule',
  'opacity',
];
const FONT = ['font-family', 'font-size', 'font-weight', 'font-style', 'text-anchor'];

type Attributes = Record<string, string>;

/** Painting a colour reads it whatever its notation, such as `oklch()`. */
function plainColour(colour: string, pen: OffscreenCanvasRenderingContext2D): [string, number] {
  if (/^(none|url|context)/.test(colour)) return [colour.replace(/"/g, ''), 1];
  pen.clearRect(0, 0, 1, 1);
  pen.fillStyle = colour;
  pen.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha = 0] = pen.getImageData(0, 0, 1, 1).data;
  return [alpha ? `rgb(${red},${green},${blue})` : 'none', alpha / 255];
}

function attributesOf(element: SVGElement, pen: OffscreenCanvasRenderingContext2D): Attributes {
  const style = getComputedStyle(element);
  const isText = element instanceof SVGTextContentElement;
  const attributes: Attributes = {};
  for (const [name, opacity] of Object.entries(COLOURS)) {
    if ((name === 'stop-color') !== element instanceof SVGStopElement) continue;
    const [colour, alpha] = plainColour(style.getPropertyValue(name), pen);
    attributes[name] = colour;
    attributes[opacity] = String(alpha * Number(style.getPropertyValue(opacity)));
  }
  for (const name of [...LINES, ...(isText ? FONT : [])])
    attributes[name] = style.getPropertyValue(name).replace(/(?<=\d)px/g, '');
  if (!/[1-9]/.test(style.strokeDasharray)) attributes['stroke-dasharray'] = 'none';
  if (element instanceof SVGRectElement)
    for (const name of ['rx', 'ry'] as const) if (style[name].endsWith('px')) attributes[name] = style[name];
  if (element instanceof SVGTextPositioningElement)
    for (const name of ['x', 'y', 'dx', 'dy'] as const)
      if (element[name].baseVal.length === 1)
        attributes[name] = String(element[name].baseVal.getItem(0).value);
  if (element instanceof SVGGraphicsElement && element.ownerSVGElement && element.style.transform)
    attributes.transform = style.transform;
  if (style.display === 'none') attributes.display = 'none';
  if (style.visibility === 'hidden') attributes.visibility = 'hidden';
  return attributes;
}

/** Once its styles are gone, text sits on the ordinary baseline. This moves it back to where it was. */
function putBack(text: SVGTextElement, top: number): void {
  const shift = top - text.getBBox().y;
  if (shift)
    text.setAttribute('transform', `${text.getAttribute('transform') ?? ''} translate(0 ${shift})`.trim());
}

/** A diagram as a file in which every element states its own looks. */
export function portableSvg(original: SVGSVGElement, background: string): string {
  const svg = original.cloneNode(true) as SVGSVGElement;
  const pen = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  if (!pen) throw new Error('Its colours could not be read.');
  whileLaidOut(svg, () => {
    const elements = [svg, ...svg.querySelectorAll<SVGElement>('*')];
    const looks = elements.map((element) => [element, attributesOf(element, pen)] as const);
    const tops = [...svg.querySelectorAll('text')].map((text) => [text, text.getBBox().y] as const);
    for (const sheet of svg.querySelectorAll('style')) sheet.remove();
    for (const [element, attributes] of looks) {
      for (const { name, value } of [...element.attributes])
        if (/^(style|class|filter)$|-baseline$/.test(name) || value.includes('var('))
          element.removeAttribute(name);
      for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    }
    // The diagram on show has the same id, so its style sheet would still apply.
    svg.removeAttribute('id');
    for (const [text, top] of tops) putBack(text, top);
  });
  for (const filter of svg.querySelectorAll('filter')) filter.remove();
  const { x, y, width, height } = svg.viewBox.baseVal;
  const paper = document.createElementNS(SVG_NAMESPACE, 'rect');
  for (const [name, value] of Object.entries({ x, y, width, height, fill: background, stroke: 'none' }))
    paper.setAttribute(name, String(value));
  svg.prepend(paper);
  return serialise(svg);
}
