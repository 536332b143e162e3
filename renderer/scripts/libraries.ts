// Each library loads on first use. Their own ways of reading and writing files lead to the chat's files.
import { isObject } from '#shared/json/json';
import { LIBRARIES, type Library } from '#shared/scripts/script';
import type { Files } from './chat-api';

export const isLibrary = (name: string): name is Library => (LIBRARIES as readonly string[]).includes(name);

/** The library would leave out a number that is given where it expects text. */
async function word(): Promise<object> {
  const library = await import('docx');
  const asText = (value: unknown): unknown =>
    ['number', 'bigint', 'boolean'].includes(typeof value) ? String(value) : value;
  const withText = (given: unknown): unknown => {
    if (!isObject(given)) return asText(given);
    return {
      ...given,
      text: asText(given.text),
      children: Array.isArray(given.children) ? given.children.map(asText) : undefined,
    };
  };
  const takingNumbers = <Class extends object>(made: Class): Class =>
    new Proxy(made, {
      construct: (target, [given], as) =>
        Reflect.construct(target as () => object, [withText(given)], as) as object,
    });
  return { ...library, Paragraph: takingNumbers(library.Paragraph), TextRun: takingNumbers(library.TextRun) };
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
  exceljs: async (files) => (await import('./excel')).excel(files),
  pptxgenjs: slides,
  'pdf-lib': pdf,
  docx: word,
  papaparse: async () => (await import('papaparse')).default,
  'simple-statistics': async () => ({ ...(await import('simple-statistics')) }),
  fflate: async () => ({ ...(await import('fflate')) }),
};

/** It is its own default export, so that every way of importing it works. */
export async function loadLibrary(name: Library, files: Files): Promise<object> {
  const library = await LOADERS[name](files);
  return Object.assign(library, { default: library });
}
