import { renderToString } from 'katex';
import { expect, test } from 'vitest';
import { forKatex } from './tex';

const shown = (tex) =>
  renderToString(forKatex(tex), { displayMode: true, output: 'html', strict: false })
    .replace(/<[^>]*>|\u200b/g, '')
    .replace(/\s/g, ' ');

test.each([
  [String.raw`\begin{equation} E = m \label{eq:rest_mass} \end{equation}`, 'E=m(eq:rest_mass)'],
  [String.raw`\begin{align} a &= 1 \label{a} \\ b &= 2 \label{b} \end{align}`, 'ab=1=2(a)(b)'],
  [String.raw`x \tag{7} \label{seven}`, 'x(7)'],
  [String.raw`\eqref{eq:rest_mass} + \ref{b}`, '(eq:rest_mass)+b'],
  [String.raw`5% + \text{user_id #1} + \texttt{a\_b}`, '5%+user_id #1+a_b'],
  [String.raw`\text{for $x_1$}`, 'for x1'],
  [String.raw`\mbox{area} = 1`, 'area=1'],
  [String.raw`\begin{multline*} a \\ + b \end{multline*}`, 'a+b'],
  [String.raw`\begin{eqnarray} a &=& b \\ &\le&c \\ && + d \end{eqnarray}`, 'a=b≤c+d'],
])('%s is typeset', (tex, text) => {
  expect(shown(tex)).toBe(text);
});
