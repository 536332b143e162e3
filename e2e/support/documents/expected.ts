// What Claude should get of each source in this folder, in whichever format it is saved. `saved/` holds copies that
// LibreOffice made of them, for the tests that run without it. `large.xls` is its copy of a CSV with the amounts 1 to 300.

const REPORT = `[Page header: Confidential draft]

# Harbour report

Jörg counted 12 boats[^1] in 東京. See [the tide table](https://example.com/tides).

Fees are due in May. [Comment by Ana: Is it not June?]

## Steps

3. Moor
   a) Bow line
   b) Stern line
4. Pay

Bring:

- Rope, 10<sup>3</sup> m

| Pier | Berth and fee | (merged with left) |
| --- | --- | --- |
| North | 007 | 40 |
| (merged with above) | A\\|B | 55 |

[Not included: picture, Map of the piers]`;

const BUDGET = `# Sheet: Costs & dates
|Row|A|B|
|-|-|-|
|1|Budget|
|2|Due|05.03.2024|
|3|Worked|36:30|
|4|Rate|12.5%|
|5|Price|$1,234.50|
|6|Tax|$154.31|
|7|Padded|007|
|8|Agent|007|
|11|Broken|#DIV/0!|
|12|Old|price|
|13|Site|Shop|
Merged cells: A1:B1
Hidden rows: 12`;

const TALK = `# Slide 1

## Welcome

1. Boats
2. Fees of 10<sup>3</sup>

Speaker notes:
> Thank the harbour master.

# Slide 2

| Pier | Fee |
| --- | --- |
| North | 40 |

[Not included: picture]

# Slide 3 (hidden)

## Spare`;

const NO_CHART = '[Not included: chart]';
const CHART = '| May | 12 |\n| June | 17 |';
/** LibreOffice saves the report's chart without its categories in its own format. */
const SERIES = '|  | 12 |\n|  | 17 |';
const FOOTNOTE = '[^1]: At low tide.';
const AROUND_CELLS = [
  'Comment on B13: Ask Ana',
  'Link in B13: https://example.com/shop',
  NO_CHART,
  '# Sheet: Workings (hidden)\n|Row|A|B|\n|-|-|-|\n|1|Margin|0.3|',
];

export const DOCUMENTS = [
  { name: 'report.docx', holds: [REPORT, FOOTNOTE, CHART], loss: 'Its text is read without 1 picture.' },
  {
    name: 'report.odt',
    holds: [REPORT, FOOTNOTE, SERIES],
    loss: 'Its text is read without 1 picture.',
  },
  { name: 'budget.xlsx', holds: [BUDGET, ...AROUND_CELLS] },
  { name: 'budget.ods', holds: [BUDGET, ...AROUND_CELLS] },
  { name: 'talk.pptx', holds: [TALK, CHART], loss: 'Its text is read without 1 picture.' },
  { name: 'talk.odp', holds: [TALK, CHART], loss: 'Its text is read without 1 picture.' },
];
