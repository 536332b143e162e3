export const SVG_NAMESPACE = 'http://www.w3.org/2000/svg';

/** Lays out a drawing unseen, for as long as `read` takes, since only then has it sizes and computed styles. */
export function whileLaidOut<Result>(svg: SVGSVGElement, read: () => Result): Result {
  const holder = document.createElement('div');
  holder.style.cssText = 'position: fixed; top: 0; left: 0; width: 300px; height: 150px; opacity: 0';
  holder.append(svg);
  document.body.append(holder);
  try {
    return read();
  } finally {
    holder.remove();
  }
}

/** The box around all that a picture draws. */
export function extentOf(svg: SVGSVGElement): DOMRect {
  const copy = svg.cloneNode(true) as SVGSVGElement;
  // Outside an image, these could act.
  for (const element of copy.querySelectorAll('*'))
    if (element.namespaceURI !== SVG_NAMESPACE || element.localName === 'script') element.remove();
  for (const element of [copy, ...copy.querySelectorAll('*')])
    for (const name of element.getAttributeNames()) if (name.startsWith('on')) element.removeAttribute(name);
  return whileLaidOut(copy, () => copy.getBBox());
}
