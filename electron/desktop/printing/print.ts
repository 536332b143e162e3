import { randomUUID } from 'node:crypto';
import { type Session, session, type WebContents, WebContentsView } from 'electron';
import { Problem } from '#shared/base/failure';
import type { Paper } from '#shared/requests/documents';
import { APP_ORIGIN, headersFor, ownFile } from '../window/pages';

const PRINT_MS = 180_000;
const POLICY = "default-src 'none'; style-src 'self' 'unsafe-inline'; font-src 'self'; img-src data:";

/** The HTML of each page that is being printed, by its address. */
const pages = new Map<string, string>();
let printing: Session | undefined;

async function serve({ url, headers }: Request): Promise<Response> {
  const html = pages.get(url);
  if (html !== undefined)
    return new Response(html, { headers: headersFor('text/html; charset=utf-8', POLICY) });
  const { data, type } = await ownFile(url, headers.get('accept') ?? undefined);
  return new Response(data, { headers: headersFor(type, POLICY) });
}

/** It lives in memory, and reaches only the app's own files, for the fonts of maths. */
function openSession(): Session {
  const opened = session.fromPartition('printing', { cache: false });
  opened.setSpellCheckerEnabled(false);
  opened.protocol.handle('trefoil', serve);
  opened.webRequest.onBeforeRequest(({ url }, decide) =>
    decide({ cancel: !url.startsWith(`${APP_ORIGIN}/`) && !url.startsWith('data:') }),
  );
  return opened;
}

async function print(contents: WebContents, url: string, pageSize: Paper): Promise<Uint8Array> {
  await contents.loadURL(url);
  await contents.executeJavaScript('document.fonts.ready.then(() => true)');
  return contents.printToPDF({
    pageSize,
    printBackground: true,
    generateTaggedPDF: true,
    generateDocumentOutline: true,
  });
}

/** Lays the page out in a hidden process, which runs none of its scripts and is ended if it takes too long. */
export async function printToPdf(html: string, paper: Paper): Promise<Uint8Array> {
  const url = `${APP_ORIGIN}/print/${randomUUID()}`;
  const view = new WebContentsView({
    webPreferences: {
      session: (printing ??= openSession()),
      sandbox: true,
      spellcheck: false,
      backgroundThrottling: false,
    },
  });
  const { promise: gaveUp, reject } = Promise.withResolvers<never>();
  const giveUp = (): void => reject(new Problem('It is too large to lay out as a PDF. Try Save as Word.'));
  const timer = setTimeout(giveUp, PRINT_MS);
  view.webContents.once('render-process-gone', giveUp);
  pages.set(url, html);
  try {
    return await Promise.race([print(view.webContents, url, paper), gaveUp]);
  } finally {
    clearTimeout(timer);
    pages.delete(url);
    view.webContents.close();
  }
}
