import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { answer, workbook } from '../../../../e2e/support/tables.ts';
import { describe } from '../describe';
import { readDelimited } from './delimited';
import { readUnknown } from './json';

const RUNS = { seed: 14, numRuns: 500 };
const LANGUAGES = [
  { locale: 'en-US', total: 'Total', tax: 'VAT', delimiter: ',' },
  { locale: 'de-DE', total: 'Ergebnis', tax: 'MwSt.', delimiter: ';' },
  { locale: 'fi-FI', total: 'Yhteensä', tax: 'ALV', delimiter: ';' },
  { locale: 'tr-TR', total: 'Toplam', tax: 'KDV', delimiter: '\t' },
  { locale: 'th-TH', total: 'รวม', tax: 'ภาษี', delimiter: ',' },
];

async function read(rows, { form, language: { locale, delimiter }, isWhole }) {
  if (form === 'workbook') return workbook(rows);
  const { format } = new Intl.NumberFormat(locale, {
    minimumFractionDigits: isWhole ? 0 : 2,
    useGrouping: !isWhole,
  });
  const texts = rows.map((row) =>
    row.map((cell) => (typeof cell === 'string' ? cell : format(cell.value ?? cell))),
  );
  if (form === 'csv') return readDelimited(Papa.unparse(texts, { delimiter }), 'delimited');
  return readUnknown(`<table>${texts.map((row) => `<tr><td>${row.join('<td>')}`).join('')}</table>`);
}

function layOut({ groups, isWhole, isNarrow, language }, untidy = {}) {
  const scale = isWhole ? 1 : 100;
  const row = (label, name, amount) => (isNarrow ? [label || name, amount] : [label, name, amount]);
  const [header, gap, letter] = [row('region', 'name', 'amount'), row('', '', ''), isNarrow ? 'B' : 'C'];
  const rows = untidy.title
    ? [row('Report', '', ''), ...(untidy.title === 'gap' ? [gap] : []), header]
    : [header];
  const first = rows.length + 1;
  const sumOf = (units, from) => ({
    value: units.reduce((sum, unit) => sum + unit) / scale,
    formula: untidy.formulas && `SUBTOTAL(9,${letter}${from}:${letter}${rows.length})`,
  });
  for (const [index, units] of groups.entries()) {
    if (index > 0 && untidy.gaps) rows.push(gap);
    if (index > 0 && untidy.repeats) rows.push(header);
    const from = rows.length + 1;
    if (untidy.sumsOnTop) rows.push(row(`R${index}`, 'All', sumOf(units).value));
    for (const unit of units) rows.push(row(`R${index}`, `Name ${rows.length}`, unit / scale));
    if (untidy.subtotals) rows.push(row(`R${index} ${language.total}`, '', sumOf(units, from)));
  }
  const total = sumOf(groups.flat(), first);
  if (untidy.end?.includes('gap')) rows.push(gap);
  if (untidy.end?.includes('total')) rows.push(row('', language.total, total));
  const tax = 1 + Math.round(Math.abs(total.value) / 5);
  if (untidy.end?.includes('tax')) rows.push(row('', language.tax, tax));
  if (untidy.end?.includes('due')) rows.push(row('', 'Due', total.value + tax));
  if (untidy.footnote) rows.push(gap, row('Source: the shop', '', ''));
  return { rows, expected: [total.value, groups.flat().length] };
}

const tables = fc.boolean().chain((isWhole) =>
  fc.record({
    isWhole: fc.constant(isWhole),
    isNarrow: fc.boolean(),
    form: fc.constantFrom('csv', 'workbook', 'html'),
    language: fc.constantFrom(...LANGUAGES),
    groups: fc.array(
      fc.array(fc.noBias(fc.integer({ min: isWhole ? 1 : -20_000, max: isWhole ? 99 : 500_000 })), {
        minLength: 3,
        maxLength: 25,
      }),
      { minLength: 2, maxLength: 6 },
    ),
  }),
);
const untidiness = fc.record({
  title: fc.constantFrom(undefined, 'tight', 'gap'),
  end: fc.constantFrom(
    undefined,
    'total',
    'gap total',
    'total tax',
    'gap total tax',
    'gap total tax due',
    'total tax due',
  ),
  ...Object.fromEntries(
    ['gaps', 'repeats', 'subtotals', 'formulas', 'footnote'].map((name) => [name, fc.boolean()]),
  ),
});

test('an untidy table gives its exact total and count, or a caution', async () => {
  let exact = 0;
  await fc.assert(
    fc.asyncProperty(tables, untidiness, async (table, untidy) => {
      const { rows, expected } = layOut(table, untidy);
      const { got, cautions } = answer(await read(rows, table));
      if (cautions.length === 0)
        expect(got, rows.map((row) => JSON.stringify(row)).join('\n')).toEqual(expected);
      if (String(got) === String(expected)) exact++;
    }),
    RUNS,
  );
  // A caution on everything would pass the property, and help nobody.
  expect(exact).toBeGreaterThan(RUNS.numRuns * 0.7);
}, 60_000);

test('sums that stand over their groups are left out, or bring a caution', async () => {
  await fc.assert(
    fc.asyncProperty(tables, untidiness, async (table, untidy) => {
      const { rows, expected } = layOut(table, { ...untidy, subtotals: false, sumsOnTop: true });
      const { got, cautions } = answer(await read(rows, table));
      if (cautions.length === 0) expect(got, rows.join('\n')).toEqual(expected);
    }),
    RUNS,
  );
}, 60_000);

test('a clean table is exact, and brings no caution', async () => {
  await fc.assert(
    fc.asyncProperty(tables, async (table) => {
      const { rows, expected } = layOut(table);
      const clean = await read(rows, table);
      expect(answer(clean).got).toEqual(expected);
      expect(describe(clean, 't').cautions).toEqual([]);
    }),
    RUNS,
  );
}, 60_000);
