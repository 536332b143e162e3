import { format, isDateFormat } from 'numfmt';
import { attribute, child, type Element, find, lineOf, textOf } from '../office/xml';
import { type Block, paragraph, table } from '../prose/blocks';

export const CHARTS = 'Charts are sent as their numbers.';

/** The values that a chart keeps of its cells, by position. Gaps are left out, and categories can have several levels. */
function points(source: Element | undefined): Map<number, string> {
  const values = new Map<number, string>();
  if (!source) return values;
  const code = find(source, 'formatCode').map(textOf)[0] ?? '';
  for (const point of find(source, 'pt')) {
    const at = Number(attribute(point, 'idx'));
    const value = find(point, 'v').map(textOf).join('');
    const isDate =
      /[dmy]/i.test(code) && value !== '' && Number.isFinite(Number(value)) && isDateFormat(code);
    const shown = isDate ? format('yyyy-mm-dd', Number(value)) : value;
    values.set(at, values.has(at) ? `${shown} ${values.get(at)}` : shown);
  }
  return values;
}

const nameOf = (owner: Element): string =>
  find(child(owner, 'tx') ?? { ...owner, children: [] }, 'v')
    .map(textOf)
    .join(' ');

/** Its titles, and a table of its series. Empty if the chart was saved without its values. */
export function readChart(root: Element): Block[] {
  const columns: { name: string; values: Map<number, string> }[] = [];
  let labels = '';
  for (const series of find(root, 'ser')) {
    const categories = points(child(series, 'cat') ?? child(series, 'xVal'));
    // Series mostly share their categories.
    if ([...categories].join() !== labels) columns.push({ name: '', values: categories });
    labels = [...categories].join();
    columns.push({ name: nameOf(series), values: points(child(series, 'val') ?? child(series, 'yVal')) });
    const sizes = child(series, 'bubbleSize');
    if (sizes) columns.push({ name: 'Size', values: points(sizes) });
  }
  const positions = [...new Set(columns.flatMap(({ values }) => [...values.keys()]))].sort((a, b) => a - b);
  if (positions.length === 0) return [];
  const titles = find(root, 'title').map((title) => lineOf(title) || nameOf(title));
  const rows = positions.map((at) => columns.map(({ values }) => values.get(at) ?? ''));
  return [
    ...paragraph(`[${['Chart', titles.filter(Boolean).join('; ')].filter(Boolean).join(': ')}]`),
    ...table([columns.map(({ name }) => name), ...rows]),
  ];
}
