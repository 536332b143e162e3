const MOST_ELEMENTS = 200_000;

/** What XML's parser objects to, apart from what HTML's mends without loss: entities, comments and namespaces. */
export function faultIn(code: string): string | undefined {
  const plain = code
    .replace(/<!--.*?-->|^.*?(?=<svg\b)/gis, (skipped) => skipped.replace(/[^\n]/g, ''))
    .replace(/&|\b(?<=xlink):/g, '_');
  const error = new DOMParser().parseFromString(plain, 'text/xml').querySelector('parsererror');
  return error
    ? `It is not valid SVG: ${(error.querySelector('div') ?? error).textContent.trim()}`
    : undefined;
}

/** Each `<use>` is a copy, so a few nested ones can stand for millions of shapes. */
export function assertDrawable(svg: SVGSVGElement): void {
  const sizes = new Map<Element, number>();
  const sizeOf = (element: Element): number => {
    const known = sizes.get(element);
    if (known !== undefined) return known;
    // A circle of references draws nothing.
    sizes.set(element, 0);
    const copied =
      element instanceof SVGUseElement && element.ownerDocument.getElementById(element.href.baseVal.slice(1));
    const size = [...element.children, ...(copied ? [copied] : [])].reduce(
      (sum, part) => sum + sizeOf(part),
      1,
    );
    sizes.set(element, size);
    return size;
  };
  if (sizeOf(svg) > MOST_ELEMENTS)
    throw new Error(`It has more than ${MOST_ELEMENTS.toLocaleString('en')} shapes, counting each copy.`);
}
