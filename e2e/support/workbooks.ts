import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { DomUtils, parseDocument } from 'htmlparser2';
import { convertWithLibreOffice } from './libreoffice.ts';

const named = (name, parent) => DomUtils.getElementsByTagName(name, parent);

function textOf(node) {
  if (node.name === 'text:s') return ' '.repeat(Number(node.attribs['text:c'] ?? 1));
  if (node.name === 'text:tab') return '\t';
  return node.data ?? node.children.map(textOf).join('');
}

/** Text is a string, a blank is null, and any other cell is its type, its value and how it is shown. */
function cellOf(cell) {
  const { attribs } = cell;
  const type = attribs['table:formula'] ? 'formula' : attribs['office:value-type'];
  const shown = named('text:p', cell).map(textOf).join('\n');
  if (!type) return null;
  return type === 'string'
    ? shown
    : [type, attribs['office:date-value'] ?? Number(attribs['office:value']), shown];
}

/** The rows of a workbook as LibreOffice reads them, without the blanks that end each. */
export function openInLibreOffice(path) {
  convertWithLibreOffice(dirname(path), [path], 'fods');
  const document = parseDocument(readFileSync(path.replace(/xlsx$/, 'fods'), 'utf8'), { xmlMode: true });
  return named('table:table-row', document)
    .map((row) => {
      const cells = named('table:table-cell', row);
      return cells
        .slice(0, cells.findLastIndex(cellOf) + 1)
        .flatMap((cell) =>
          Array(Number(cell.attribs['table:number-columns-repeated'] ?? 1)).fill(cellOf(cell)),
        );
    })
    .filter((cells) => cells.length > 0);
}
