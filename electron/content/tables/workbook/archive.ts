import { appendFileSync, writeFileSync } from 'node:fs';
import { Zip, ZipDeflate } from 'fflate';
import type { SheetColumn } from './column';
import { sheetXml } from './sheet';
import { Styles } from './styles';
import { DECLARATION, SPREADSHEET } from './xml';

const BATCH_CHARS = 500_000;
const PACKAGE = 'http://schemas.openxmlformats.org/package/2006';
const RELATION = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
const TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml';

function relations(targets: Record<string, string>): string {
  const each = Object.entries(targets).map(
    ([type, target], index) =>
      `<Relationship Id="rId${index + 1}" Type="${RELATION}/${type}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${PACKAGE}/relationships">${each.join('')}</Relationships>`;
}

const FIXED_PARTS: Record<string, string[]> = {
  '[Content_Types].xml': [
    `<Types xmlns="${PACKAGE}/content-types">`,
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>',
    '<Default Extension="xml" ContentType="application/xml"/>',
    `<Override PartName="/xl/workbook.xml" ContentType="${TYPE}.sheet.main+xml"/>`,
    `<Override PartName="/xl/worksheets/sheet1.xml" ContentType="${TYPE}.worksheet+xml"/>`,
    `<Override PartName="/xl/styles.xml" ContentType="${TYPE}.styles+xml"/></Types>`,
  ],
  '_rels/.rels': [relations({ officeDocument: 'xl/workbook.xml' })],
  'xl/_rels/workbook.xml.rels': [relations({ worksheet: 'worksheets/sheet1.xml', styles: 'styles.xml' })],
  'xl/workbook.xml': [
    `<workbook xmlns="${SPREADSHEET}" xmlns:r="${RELATION}"><bookViews><workbookView/></bookViews>`,
    '<sheets><sheet name="Table" sheetId="1" r:id="rId1"/></sheets>',
    '<definedNames><definedName name="_xlnm.Print_Titles" localSheetId="0">Table!$1:$1</definedName></definedNames></workbook>',
  ],
};

/** Writes an `.xlsx` file of one sheet. It compresses in batches, so the sheet's XML is never whole in memory. */
export function writeWorkbook(columns: SheetColumn[], path: string): void {
  writeFileSync(path, '');
  // Gathered, since fflate gives many small chunks.
  const chunks: Uint8Array[] = [];
  let failure: Error | undefined;
  const zip = new Zip((error, chunk) => (error ? (failure = error) : chunks.push(chunk)));
  const flush = (): void => {
    if (failure) throw failure;
    appendFileSync(path, Buffer.concat(chunks.splice(0)));
  };
  const add = (name: string, pieces: Iterable<string>): void => {
    const part = new ZipDeflate(name, { level: 2 });
    zip.add(part);
    let batch = '';
    for (const piece of pieces) {
      if ((batch += piece).length < BATCH_CHARS) continue;
      part.push(Buffer.from(batch));
      batch = '';
      flush();
    }
    part.push(Buffer.from(batch), true);
  };
  for (const [name, pieces] of Object.entries(FIXED_PARTS)) add(name, [DECLARATION, ...pieces]);
  const styles = new Styles();
  add('xl/worksheets/sheet1.xml', sheetXml(columns, styles));
  add('xl/styles.xml', [styles.xml()]);
  zip.end();
  flush();
}
