import 'katex/dist/katex.min.css';
import { render } from 'katex';
import 'katex/contrib/mhchem';
import { inFrames } from '../../ui/offscreen/in-frames';
import { forKatex } from './syntax/tex';
import './typeset.css';

/** A part of a formula that cannot wrap, and has more characters than this, may be wider than a narrow window. */
const LONG_PART = 24;
const NUMBER = '.eqn-num';
const toNumber = new Set<Element>();

/** Counts from 1 in each text. Formulas are typeset in any order, so all of a text's are counted again. */
function numberEquations(): void {
  for (const text of toNumber)
    for (const [index, number] of text.querySelectorAll<HTMLElement>(NUMBER).entries())
      number.dataset.number = String(index + 1);
  toNumber.clear();
}

/** KaTeX builds the elements itself, and without `trust` no formula can make a link or load anything. */
function elementOf(tex: string, displayMode: boolean): HTMLElement | undefined {
  const element = document.createElement('span');
  try {
    render(forKatex(tex), element, { displayMode, strict: false, maxSize: 20 });
    return element;
  } catch {
    return undefined;
  }
}

/** Puts the formula into `place`, which keeps what it shows if the formula cannot be typeset. */
export function typeset(place: Element, tex: string, displayMode: boolean): void {
  const element = elementOf(tex, displayMode);
  if (!element) return;
  for (const part of displayMode ? [] : element.querySelectorAll('.katex-base'))
    part.classList.toggle('may-scroll', part.textContent.length > LONG_PART);
  place.replaceChildren(element);
  const text = element.querySelector(NUMBER)?.closest('.markdown');
  if (!text) return;
  toNumber.add(text);
  inFrames(numberEquations);
}
