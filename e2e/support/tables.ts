import { strToU8, zipSync } from 'fflate';
import { Archive } from '../../electron/content/documents/office/archive';
import { listZip } from '../../electron/content/documents/zip';
import { Findings } from '../../electron/content/documents/office/findings';
import { columnName } from '../../electron/content/documents/sheets/sheet';
import { readXlsx } from '../../electron/content/documents/sheets/xlsx';
import { TableDatabase } from '../../electron/content/tables/database';
import { readSheet } from '../../electron/content/tables/reading/sheet';

/** A cell is text, a number, or `{ value, formula }`. `table` is the XML of a defined table. */
export async function workbook(rows, table) {
  const cellOf = (cell, at) => {
    if (typeof cell === 'string') return cell && `<c r="${at}" t="inlineStr"><is><t>${cell}</t></is></c>`;
    return `<c r="${at}">${cell.formula ? `<f>${cell.formula}</f>` : ''}<v>${cell.value ?? cell}</v></c>`;
  };
  const xml = rows.map(
    (row, n) =>
      `<row r="${n + 1}">${row.map((cell, at) => cellOf(cell, columnName(at) + (n + 1))).join('')}</row>`,
  );
  const link = (type, target) =>
    `<Relationships><Relationship Id="a" Type="x/${type}" Target="${target}"/></Relationships>`;
  const parts = {
    '_rels/.rels': link('officeDocument', 'book.xml'),
    'book.xml': '<workbook><sheet name="S" r:id="a"/></workbook>',
    '_rels/book.xml.rels': link('worksheet', 'sheet.xml'),
    'sheet.xml': `<worksheet>${xml.join('')}</worksheet>`,
    ...(table && { '_rels/sheet.xml.rels': link('table', 'table.xml'), 'table.xml': table }),
  };
  const zip = zipSync(Object.fromEntries(Object.entries(parts).map(([path, text]) => [path, strToU8(text)])));
  return readSheet(readXlsx(await Archive.open(await listZip(zip)), new Findings())[0].values.text);
}

export function answer(table) {
  const database = new TableDatabase([['t', table]]);
  const { rows, cautions } = database.query('SELECT sum(amount), count(*) FROM t');
  database.close();
  return { got: rows[0], cautions };
}
