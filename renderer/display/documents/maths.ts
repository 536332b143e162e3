import { renderToString } from 'katex';
import 'katex/contrib/mhchem';
import { forKatex } from '../markdown/syntax/tex';
import type { MathsSpan } from './model';

/** Throws if the formula cannot be typeset. Without `trust`, none can make a link or load anything. */
export function typesetAs(output: 'html' | 'mathml', { tex, isDisplay }: MathsSpan): string {
  return renderToString(forKatex(tex), { output, displayMode: isDisplay, strict: false, maxSize: 20 });
}
