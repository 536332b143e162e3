import type { BinaryPart, PdfBlock } from '#shared/content/content';
import { count, formatNumber, truncate } from '#shared/text/format';
import type { Blobs } from '../../../store/blobs';
import { describedOnly, type Piece, type Reading } from '../../piece';
import { quote } from '../../quoting';
import { pdfTokens, textTokens } from '../../tokens';
import type { PdfText } from './pdf.process';

const MOST_PAGES = 600;
const BYTES_PER_UNREAD_PAGE = 50_000;
const ONLY_TEXT = 'This is the text of a PDF, without its pictures and layout.';

function blockOf({ name, uri, blob }: BinaryPart, pages: number): PdfBlock {
  const title =
    truncate(name ?? uri ?? 'Document', 200)
      .toWellFormed()
      .trim() || 'Document';
  return { type: 'pdf', blob, title, pages, tokens: pdfTokens(pages) };
}

function lossOf({ pages, pagesRead, pagesWithoutText }: PdfText): string | undefined {
  const losses = [
    pagesRead < pages &&
      `Only the first ${formatNumber(pagesRead)} of its ${formatNumber(pages)} pages could be read within the limits.`,
    pagesWithoutText > 0 &&
      `No text was found on ${count(pagesWithoutText, 'page')}, which may be scanned or blank.`,
  ];
  return losses.filter(Boolean).join(' ') || undefined;
}

/** The API reads some PDFs that PDF.js cannot, so it is sent. If the API refuses it, the turn leaves it out. */
export function unreadPdf(part: BinaryPart): Piece {
  const pages = Math.min(MOST_PAGES, Math.ceil(part.size / BYTES_PER_UNREAD_PAGE));
  return {
    part,
    forClaude: [blockOf(part, pages)],
    loss: 'It could not be opened here, and may be damaged. It is sent as it is.',
  };
}

/** A PDF that some model could take keeps its text beside it, since the chat's model may change. */
export async function pdfPiece(
  { chatId }: Reading,
  part: BinaryPart,
  read: PdfText,
  blobs: Blobs,
): Promise<Piece> {
  const tooLong = read.pages > MOST_PAGES ? `it has more than ${MOST_PAGES} pages` : undefined;
  const obstacle = read.isProtected ? 'it is protected' : tooLong;
  const block = blockOf(part, read.pages);
  if (!read.text) {
    if (obstacle) return describedOnly(part, `${obstacle}, and has no text to send instead, as with a scan`);
    return { part, forClaude: [{ ...block, isScan: true }] };
  }
  const loss = lossOf(read);
  const text = `[${[ONLY_TEXT, loss].filter(Boolean).join(' ')}]\n${read.text}`;
  if (obstacle)
    return {
      part,
      forClaude: [text],
      loss,
      remark: `Sent as text, without pictures or layout, because ${obstacle}.`,
    };
  const quoted = quote('document', { title: block.title }, text);
  const asText = {
    blob: await blobs.put(chatId, quoted),
    tokens: textTokens(quoted),
    fileSize: part.size,
    loss,
  };
  return { part, forClaude: [{ ...block, asText }] };
}
