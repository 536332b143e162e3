import { spansIn } from './matching';

/** What was said, as against the labels and buttons around it. electron/chat/passages.ts gives the same text. */
const FINDABLE = '.markdown, .well, .data-table, [data-findable]';
const PASSED_OVER = 'math, .katex, tfoot, .actions, .select-none, .sr-only, [aria-pressed], p.well';
const STARTS_LINE = /^(P|DIV|LI|T[DH]|D[TD]|H\d|BR|PRE)$/;

interface Piece {
  node: Node;
  start: number;
}

/** The matches in one part of the page, in order. A match may run across elements. */
export function rangesIn(scope: Element, sought: string): StaticRange[] {
  const pieces: Piece[] = [];
  let text = '';
  const visit = (node: Node, isFindable: boolean): void => {
    if (node instanceof Text && isFindable) {
      pieces.push({ node, start: text.length });
      text += node.data;
    }
    // A citation's mark is no part of its sentence.
    if (!(node instanceof Element) || node.matches('.citation')) return;
    const isPassedOver = node.matches(PASSED_OVER);
    if (isPassedOver || STARTS_LINE.test(node.tagName)) text += '\n';
    if (isPassedOver) return;
    const holdsFindable = isFindable || node.matches(FINDABLE);
    for (let child = node.firstChild; child; child = child.nextSibling) visit(child, holdsFindable);
  };
  visit(scope, false);

  let at = 0;
  const place = (position: number, lookAt: number): [Node, number] => {
    while ((pieces[at + 1]?.start ?? Infinity) <= lookAt) at++;
    const { node = scope, start = 0 } = pieces[at] ?? {};
    return [node, Math.max(0, Math.min(position - start, node.nodeValue?.length ?? 0))];
  };
  return spansIn(text, sought).map(([start, end]) => {
    const [startContainer, startOffset] = place(start, start);
    const [endContainer, endOffset] = place(end, end - 1);
    return new StaticRange({ startContainer, startOffset, endContainer, endOffset });
  });
}

const standInOf = (text: Node): Element | null | undefined =>
  text.parentElement?.closest('[hidden]')?.parentElement;

/** Where a match is on the screen. One in hidden text is where its stand-in is. */
export function boxOf({ startContainer, startOffset, endContainer, endOffset }: StaticRange): DOMRect {
  const standIn = standInOf(startContainer);
  if (standIn) return standIn.getBoundingClientRect();
  const range = new Range();
  range.setStart(startContainer, startOffset);
  range.setEnd(endContainer, endOffset);
  return range.getBoundingClientRect();
}

const MARGIN_PX = 16;

/** Scrolls each box around a match, out to `log`, that does not show it yet. */
export function scrollTo(range: StaticRange, log: Element): void {
  // In a part that the browser has not laid out, positions are guesses. Only its own scrolling lays that out first.
  const holder = standInOf(range.startContainer) ?? range.startContainer.parentElement;
  if (!holder?.checkVisibility({ contentVisibilityAuto: true })) holder?.scrollIntoView({ block: 'center' });
  for (let box = range.startContainer.parentElement; box && log.contains(box); box = box.parentElement) {
    if (!/auto|scroll/.test(getComputedStyle(box).overflow)) continue;
    const [match, frame] = [boxOf(range), box.getBoundingClientRect()];
    if (match.top < frame.top + MARGIN_PX || match.bottom > frame.bottom - MARGIN_PX)
      box.scrollTop += (match.top + match.bottom - frame.top - frame.bottom) / 2;
    if (match.left < frame.left || match.right > frame.right)
      box.scrollLeft += (match.left + match.right - frame.left - frame.right) / 2;
  }
}
