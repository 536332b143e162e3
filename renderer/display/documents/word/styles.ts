import type {
  IBaseParagraphStyleOptions,
  IBorderOptions,
  IParagraphStyleOptions,
  IRunStylePropertiesOptions,
  IStylesOptions,
} from 'docx';

export const LINE: IBorderOptions = { style: 'single', size: 4, color: 'D0CFCA' };
export const SHADE = { fill: 'F3F2EF' };
const INK = '1D1D1B';
const MUTED = '55544F';

/** Sizes are in half points. */
const heading = (outlineLevel: number, size: number): IBaseParagraphStyleOptions => ({
  run: { size, bold: true, color: INK },
  paragraph: { outlineLevel, keepNext: true, keepLines: true, spacing: { before: 300, after: 120 } },
});

const style = (
  name: string,
  run: IRunStylePropertiesOptions,
  paragraph: IParagraphStyleOptions['paragraph'] = {},
): IParagraphStyleOptions => ({ id: name.replaceAll(' ', ''), name, basedOn: 'Normal', run, paragraph });

const TIGHT = { spacing: { after: 0, line: 240, lineRule: 'auto' } } as const;

export const STYLES: IStylesOptions = {
  default: {
    document: {
      run: { font: 'Arial', size: 21, color: INK },
      paragraph: { spacing: { after: 160, line: 288, lineRule: 'auto' } },
    },
    heading1: heading(0, 40),
    heading2: heading(1, 30),
    heading3: heading(2, 24),
    heading4: heading(3, 21),
    heading5: heading(4, 21),
    heading6: heading(5, 21),
    listParagraph: { paragraph: { spacing: { after: 70 } } },
    hyperlink: { run: { color: '0D7168', underline: {} } },
  },
  paragraphStyles: [
    { id: 'Normal', name: 'Normal', quickFormat: true },
    style('Quote', { color: MUTED }),
    style('Aside', { color: MUTED, size: 18 }),
    style(
      'Code',
      { font: 'Consolas', size: 18 },
      { shading: SHADE, spacing: { after: 160, line: 252, lineRule: 'auto' } },
    ),
    style('Table Text', { size: 19 }, TIGHT),
    style('Table Heading', { size: 19, bold: true }, TIGHT),
    style('Table Text Small', { size: 15 }, TIGHT),
    style('Table Heading Small', { size: 15, bold: true }, TIGHT),
  ],
};
