import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { toHtml } from './html';
import { readDocument } from './read';
import { withTablesFitted } from './wide-tables';
import { writeWord } from './word/document';

const htmlOf = async (markdown: string): Promise<string> => toHtml(await readDocument(markdown), () => '');

async function wordOf(markdown: string): Promise<{ xml: string; untypeset: string[] }> {
  const parts = await readDocument(markdown);
  const { content, untypeset } = await writeWord({ format: 'word', title: '', paper: 'Letter', parts });
  const files = typeof content === 'string' ? {} : unzipSync(content);
  return { xml: strFromU8(files['word/document.xml'] ?? new Uint8Array()), untypeset };
}

test('HTML stays text, an image stays a link, and a path follows its words', async () => {
  const html = await htmlOf('<img src=x> ![Logo](https://example.com/a.png) [notes](notes.md)');
  expect(html).not.toContain('<img');
  expect(html).toContain('<a href="https://example.com/a.png">Logo (image at example.com)</a>');
  expect(html).toContain('notes (notes.md)');
});

test('a row that is longer than its heading keeps its cells', async () => {
  expect(await htmlOf('```csv\na,b\n1,2\n3,4,5\n```')).toContain('>5</td>');
});

test('Word gets its paper, and no character that XML forbids', async () => {
  const { xml } = await wordOf('A\u001bB');
  expect(xml).toContain('w:w="12240"');
  expect(xml).toContain('A\ufffdB');
});

test('equations are numbered, and one that Word cannot hold is reported', async () => {
  const { xml, untypeset } = await wordOf('\\begin{equation}a < b\\end{equation}\n\n$\\cancel{x}$');
  expect(xml).toMatch(/<m:oMathPara>.*&lt;.*\(1\)/);
  expect(xml).not.toContain('undefined');
  expect(untypeset).toEqual(['$\\cancel{x}$']);
});

test('a phone number stays on one line, and a table’s spare room goes to its prose', async () => {
  const table = `|Phone|Notes|\n|-|-|\n|+1 (415) 555-0132|${'Call in the morning. '.repeat(6)}|`;
  expect(toHtml(withTablesFitted(await readDocument(table)), () => '')).toContain('nowrap>+1');
  const [phone, notes] = [...(await wordOf(table)).xml.matchAll(/gridCol w:w="(\d+)"/g)].map(([, width]) =>
    Number(width),
  );
  expect(notes).toBeGreaterThan(2.5 * phone);
});

test('words that begin with a number keep their ordinary spaces', async () => {
  expect((await wordOf('|Item|\n|-|\n|12 boxes (2 kg)|')).xml).toContain('12 boxes (2 kg)');
});

test('a table that is too wide for the paper goes on in bands, each with the first column', async () => {
  const row = (name, cell) => `|${name}|${Array.from({ length: 13 }, (_, n) => cell(n)).join('|')}|\n`;
  const head = row('Region', (n) => `M${n}`) + row('-', () => '-');
  const tablesIn = async (cell) => (await wordOf(head + row('North', cell))).xml.split('<w:tbl>').slice(1);
  const bands = await tablesIn((n) => `12,345.${n + 10}`);
  expect(bands.map((band) => [band.includes('North'), band.match(/12,345/g).length])).toEqual([
    [true, 7],
    [true, 6],
  ]);
  expect(await tablesIn(String)).toHaveLength(1);
  const uneven = await tablesIn((n) => `+44 20 7946 09${n + 10}`);
  expect(uneven.map((band) => band.includes('TableTextSmall'))).toEqual([true, true, true]);
  expect(uneven[0]).toContain('+44\u00a020\u00a07946');
});
