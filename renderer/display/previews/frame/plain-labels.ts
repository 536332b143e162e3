import { SVG_NAMESPACE } from './measure';

export function shape(name: string, attributes: Record<string, string | number>): SVGElement {
  const element = document.createElementNS(SVG_NAMESPACE, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  return element;
}

/** A text node as the browser wrapped it. */
function linesOf(node: Text): Range[] {
  const lines: Range[] = [];
  let bottom = -Infinity;
  for (const { 0: letter, index } of node.data.matchAll(/\S/gu)) {
    const range = new Range();
    range.setStart(node, index);
    range.setEnd(node, index + letter.length);
    const box = range.getBoundingClientRect();
    if (box.height === 0) continue;
    if (box.top + box.height / 2 > bottom) lines.push(range);
    else lines.at(-1)?.setEnd(node, index + letter.length);
    bottom = box.bottom;
  }
  return lines;
}

/** Where the baseline is in a line's box, from its top. */
const BASELINE = 0.8;

/** An HTML label as SVG's own rectangles and text, each where the browser put it. */
export function plainLabel(label: SVGForeignObjectElement): SVGElement {
  const group = shape('g', { transform: label.getAttribute('transform') ?? 'translate(0)' });
  const toLocal = label.getScreenCTM()?.inverse();
  const boxOf = (part: Element | Range): Record<'x' | 'y' | 'width' | 'height', number> => {
    const { left, top, right, bottom } = part.getBoundingClientRect();
    const { x, y } = new DOMPoint(left, top).matrixTransform(toLocal);
    const end = new DOMPoint(right, bottom).matrixTransform(toLocal);
    return { x, y, width: end.x - x, height: end.y - y };
  };
  for (const element of label.querySelectorAll('*')) {
    const style = getComputedStyle(element);
    if (style.backgroundColor !== 'rgba(0, 0, 0, 0)')
      group.append(styled(shape('rect', boxOf(element)), { fill: style.backgroundColor }));
    for (const line of [...element.childNodes].flatMap((node) =>
      node instanceof Text ? linesOf(node) : [],
    )) {
      const { x, y, width, height } = boxOf(line);
      // Centred, so that it stays in its box in a program that has other fonts.
      const text = shape('text', { x: x + width / 2, y: y + height * BASELINE });
      text.textContent = line.toString();
      const { color: fill, fontFamily, fontSize, fontWeight, fontStyle } = style;
      group.append(styled(text, { fill, fontFamily, fontSize, fontWeight, fontStyle, textAnchor: 'middle' }));
    }
  }
  return group;
}

/** The diagram's style sheet must not restyle what was not there when it was drawn. */
function styled(element: SVGElement, styles: Record<string, string>): SVGElement {
  for (const [name, value] of Object.entries({ ...styles, stroke: 'none' }))
    element.style.setProperty(name.replace(/[A-Z]/g, '-$&').toLowerCase(), value, 'important');
  return element;
}
