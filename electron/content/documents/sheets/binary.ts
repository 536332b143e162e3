import type { Block, Document, Inline } from '@firecrawl/anydoc-wasm';
import Papa from 'papaparse';
import type { Findings } from '../office/findings';
import { MarkdownWriter } from '../office/markdown';
import { refuseIfLong, type Sheet } from './sheet';

const wordsOf = (inlines: Inline[] = []): string =>
  inlines
    .map(({ kind, text, content }) => (kind === 'lineBreak' ? '\n' : (text ?? wordsOf(content))))
    .join('');

const cellText = (blocks: Block[] = []): string => blocks.map(({ content }) => wordsOf(content)).join('\n');

/** The library gives an .xls or .xlsb as a table for each sheet, under its name if there are several. */
export function readBinarySheets(document: Document, findings: Findings): Sheet[] {
  findings.lose('Its numbers are rounded as they are shown, so a sum may differ from the sheet’s own.');
  let characters = 0;
  return document.blocks.flatMap((block, index) => {
    if (!block.table) return [];
    const table = new MarkdownWriter({ ...document, blocks: [block] }, findings, false).write();
    refuseIfLong((characters += table.length));
    const rows = block.table.grid.map((slots) => slots.map(({ cell }) => cellText(cell?.blocks)));
    const name = wordsOf(document.blocks[index - 1]?.content) || '(name not read)';
    return [
      { name, isHidden: false, table, values: { text: Papa.unparse(rows), format: 'exact' }, notes: [] },
    ];
  });
}
