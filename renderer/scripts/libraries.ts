// Each library loads on first use. Their own ways of reading and writing files lead to the chat's files.
import { LIBRARIES, type Library } from '#shared/scripts/script';
import type { Files } from './chat-api';

export const isLibrary = (name: string): name is Library => (LIBRARIES as readonly string[]).includes(name);

async function excel(files: Files): Promise<object> {
  const { default: ExcelJS } = await import('exceljs');
  type Xlsx = InstanceType<typeof ExcelJS.Workbook>['xlsx'];
  Object.assign(Object.getPrototypeOf(new ExcelJS.Workbook().xlsx), {
    async writeFile(this: Xlsx, name: string) {
      await files.write(name, await this.writeBuffer());
    },
    async readFile(this: Xlsx, name: string) {
      return this.load(new Uint8Array(await files.read(name)).buffer);
    },
  });
  return ExcelJS;
}

async function slides(files: Files): Promise<object> {
  const { default: Deck } = await import('pptxgenjs');
  Deck.prototype.writeFile = async function (this: InstanceType<typeof Deck>, target) {
    const given = (typeof target === 'string' ? target : target?.fileName) ?? 'Presentation';
    const name = /\.pptx$/i.test(given) ? given : `${given}.pptx`;
    await files.write(name, await this.write({ outputType: 'uint8array', compression: true }));
    return name;
  };
  return Deck;
}

/** The library would draw a question mark for each character that a standard font lacks. */
async function pdf(): Promise<object> {
  const library = await import('@cantoo/pdf-lib');
  const { prototype } = library.StandardFontEmbedder;
  const encode = Reflect.get(prototype, 'encodeText');
  prototype.encodeText = function (text) {
    const missing = Array.from(text).find(
      (one) => !this.encoding.canEncodeUnicodeCodePoint(one.codePointAt(0) ?? 0),
    );
    if (missing === undefined) return encode.call(this, text);
    throw new Error(
      `The font ${this.fontName} cannot draw "${missing}". For such text, write a .md file, which the user can save as PDF, or use docx.`,
    );
  };
  return { ...library };
}

const LOADERS: Record<Library, (files: Files) => Promise<object>> = {
  exceljs: excel,
  pptxgenjs: slides,
  'pdf-lib': pdf,
  docx: async () => ({ ...(await import('docx')) }),
  papaparse: async () => (await import('papaparse')).default,
  'simple-statistics': async () => ({ ...(await import('simple-statistics')) }),
  fflate: async () => ({ ...(await import('fflate')) }),
};

/** It is its own default export, so that every way of importing it works. */
export async function loadLibrary(name: Library, files: Files): Promise<object> {
  const library = await LOADERS[name](files);
  return Object.assign(library, { default: library });
}
