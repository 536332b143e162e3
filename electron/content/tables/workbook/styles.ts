import { DECLARATION, escapeXml, SPREADSHEET } from './xml';

const BUILT_IN = new Map([
  ['General', 0],
  ['@', 49],
]);
const FIRST_CUSTOM = 164;
const FONT = '<sz val="11"/><name val="Calibri"/><family val="2"/>';

interface Style {
  /** Text by default, so that `007` and `=1+1` stay text even when the cell is edited. */
  format?: string;
  isHeading?: boolean;
  isRight?: boolean;
  isIndented?: boolean;
  wraps?: boolean;
}

/** The looks of a workbook's cells, which name them by number. */
export class Styles {
  readonly #formats = new Map<string, number>();
  readonly #styles = new Map([['<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>', 0]]);

  numberOf({ format = '@', isHeading, isRight, isIndented, wraps }: Style): number {
    const id = BUILT_IN.get(format) ?? this.#formats.get(format) ?? FIRST_CUSTOM + this.#formats.size;
    if (id >= FIRST_CUSTOM) this.#formats.set(format, id);
    const look = isHeading ? 'fontId="1" fillId="2" borderId="1"' : 'fontId="0" fillId="0" borderId="0"';
    const side = isRight ? ' horizontal="right"' : isIndented ? ' horizontal="left" indent="1"' : '';
    const alignment = `vertical="top"${side}${wraps ? ' wrapText="1"' : ''}`;
    const xml = `<xf numFmtId="${id}" ${look} xfId="0" applyNumberFormat="1" applyFont="1" applyFill="1" applyBorder="1" applyAlignment="1"><alignment ${alignment}/></xf>`;
    const number = this.#styles.get(xml) ?? this.#styles.size;
    this.#styles.set(xml, number);
    return number;
  }

  xml(): string {
    const formats = [...this.#formats].map(
      ([format, id]) => `<numFmt numFmtId="${id}" formatCode="${escapeXml(format)}"/>`,
    );
    return [
      `${DECLARATION}<styleSheet xmlns="${SPREADSHEET}">`,
      formats.length > 0 ? `<numFmts count="${formats.length}">${formats.join('')}</numFmts>` : '',
      `<fonts count="2"><font>${FONT}</font><font><b/>${FONT}</font></fonts>`,
      // Excel reserves the first two fills.
      '<fills count="3"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>',
      '<fill><patternFill patternType="solid"><fgColor rgb="FFF2F2F2"/></patternFill></fill></fills>',
      '<borders count="2"><border><left/><right/><top/><bottom/><diagonal/></border>',
      '<border><left/><right/><top/><bottom style="thin"><color rgb="FF999999"/></bottom><diagonal/></border></borders>',
      '<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>',
      `<cellXfs count="${this.#styles.size}">${[...this.#styles.keys()].join('')}</cellXfs>`,
      '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>',
    ].join('');
  }
}
