import './environment';
// With this loaded, PDF.js parses here instead of starting a worker.
import 'pdfjs-dist/legacy/build/pdf.worker.mjs';
import { getDocument, type PDFPageProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { asObject, asString } from '#shared/json/json';
import { LIMITS } from '#shared/base/limits';
import { serveJobs } from '../../../base/workers/serve';

export interface PdfText {
  pages: number;
  isProtected: boolean;
  /** Empty if no page has any. */
  text: string;
  pagesWithoutText: number;
  /** Fewer than `pages` if the limit on time or length came first. */
  pagesRead: number;
}

export type PdfResult = PdfText | 'needs-password';

/** Chinese, Japanese and Korean PDFs often name one of these tables instead of holding it. */
const CHARACTER_MAPS = import.meta.glob<string>('../../../../node_modules/pdfjs-dist/cmaps/*.bcmap', {
  query: '?url&inline',
  import: 'default',
  eager: true,
  exhaustive: true,
});
/** Reading stops early enough to hand over what it has. */
const READING_MS = LIMITS.documentMs / 2;
/** A gap wider than this many times the size of the font is between columns. */
const COLUMN_GAP = 1.5;

class BundledData {
  fetch({ filename }: { filename: string }): Promise<Uint8Array> {
    const [, url] = Object.entries(CHARACTER_MAPS).find(([path]) => path.endsWith(`/${filename}`)) ?? [];
    if (!url) return Promise.reject(new Error(`${filename} is not bundled.`));
    return Promise.resolve(Uint8Array.from(Buffer.from(url.slice(url.indexOf(',') + 1), 'base64')));
  }
}

/** What was typed into a form, and comments, are not part of a page's text. */
function annotationLines(annotation: unknown): string[] {
  const { subtype, fieldName, fieldValue, contentsObj } = asObject(annotation);
  const value = [fieldValue]
    .flat()
    .flatMap((one) => asString(one) ?? [])
    .join(', ');
  if (value) return [`[Form field ${asString(fieldName) ?? ''}: ${value}]`];
  const comment = asString(asObject(contentsObj).str);
  return comment && subtype !== 'Popup' && subtype !== 'Link' ? [`[Comment: ${comment}]`] : [];
}

async function textOf(page: PDFPageProxy): Promise<string> {
  const pieces = (await page.getTextContent()).items.map((item) => {
    if (!('str' in item)) return '';
    const isGap = item.str === ' ' && item.width > COLUMN_GAP * Math.abs(Number(item.transform[0]));
    return (isGap ? '\t' : item.str) + (item.hasEOL ? '\n' : '');
  });
  const annotations: unknown[] = await page.getAnnotations();
  page.cleanup();
  return [pieces.join(''), ...annotations.flatMap(annotationLines)].join('\n').trim();
}

async function readPdf(bytes: Uint8Array): Promise<PdfResult> {
  const deadline = performance.now() + READING_MS;
  const task = getDocument({
    data: new Uint8Array(bytes),
    BinaryDataFactory: BundledData,
    useWorkerFetch: false,
    disableFontFace: true,
    verbosity: 0,
  });
  try {
    const document = await task.promise;
    const texts: string[] = [];
    let length = 0;
    while (
      texts.length < document.numPages &&
      performance.now() < deadline &&
      length < LIMITS.documentChars
    ) {
      // One damaged page costs only that page.
      const text = await document
        .getPage(texts.length + 1)
        .then(textOf)
        .catch(() => '');
      texts.push(text);
      length += text.length;
    }
    return {
      pages: document.numPages,
      isProtected: Boolean(asObject((await document.getMetadata()).info).EncryptFilterName),
      text:
        length === 0
          ? ''
          : texts
              .map((text, index) => `[Page ${index + 1}${text ? `]\n${text}` : ' has no text]'}`)
              .join('\n\n'),
      pagesWithoutText: texts.filter((text) => !text).length,
      pagesRead: texts.length,
    };
  } catch (error) {
    if (asObject(error).name === 'PasswordException') return 'needs-password';
    throw error;
  } finally {
    await task.destroy();
  }
}

const jobs = { readPdf };
export type PdfJobs = typeof jobs;

serveJobs(jobs);
