import { type Format, formatFromBytes, initSync, toDocument } from '@firecrawl/anydoc-wasm';
import wasm from '@firecrawl/anydoc-wasm/anydoc_wasm_bg.wasm?url&inline';
import { Problem } from '#shared/base/failure';
import { asObject } from '#shared/json/json';
import { readBinarySheets } from '../sheets/binary';
import { readOds } from '../sheets/ods';
import { refuseIfLong, type Sheet } from '../sheets/sheet';
import { readXlsx } from '../sheets/xlsx';
import { annotateOpenDocument, annotatePowerPoint, annotateWord } from './annotate';
import { Archive } from './archive';
import { Findings } from './findings';
import { MarkdownWriter } from './markdown';
import { noteRtfLosses } from './rtf';

export interface OfficeText {
  content: string | Sheet[];
  losses: string[];
  remarks: string[];
}

/** `unreadable` is a reason in lower case, to follow a colon. Without it, the file is damaged or no document at all. */
export type OfficeResult = OfficeText | { unreadable?: string };

const PROTECTED = 'it needs a password, so attach a copy that is saved without one';
const OLD_FORMAT =
  'It is in a binary Office format, of which pictures, comments, and hidden sheets or rows may be missing, and text that was deleted under Track Changes may still show. A copy saved as .docx, .xlsx or .pptx is read exactly.';
const ANNOTATORS: Partial<Record<Format, typeof annotateWord>> = {
  docx: annotateWord,
  pptx: annotatePowerPoint,
  odt: annotateOpenDocument,
  odp: annotateOpenDocument,
};

initSync({ module: Buffer.from(wasm.slice(wasm.indexOf(',') + 1), 'base64') });

function prose(bytes: Uint8Array, format: Format | undefined, findings: Findings): string {
  const isPresentation = format === 'pptx' || format === 'ppt' || format === 'odp';
  const text = new MarkdownWriter(toDocument(bytes, format), findings, isPresentation).write();
  refuseIfLong(text.length);
  return text;
}

function contentOf(bytes: Uint8Array, findings: Findings): OfficeText['content'] {
  const archive = bytes[0] === 0x50 && bytes[1] === 0x4b ? new Archive(bytes) : undefined;
  if (archive?.text('META-INF/manifest.xml').includes('encryption-data')) throw new Problem(PROTECTED);
  const format = formatFromBytes(bytes);
  if (archive && format === 'ods') return readOds(archive, findings);
  if (archive?.mainPath.endsWith('.xml') && format === 'xlsx') return readXlsx(archive, findings);
  const annotate = format && ANNOTATORS[format];
  if (archive && annotate) {
    const margins = annotate(archive, findings);
    return [...margins, prose(archive.pack(), format, findings)].join('\n\n');
  }
  if (format === 'rtf') noteRtfLosses(bytes, findings);
  else findings.lose(OLD_FORMAT);
  if (format === 'xlsx') return readBinarySheets(toDocument(bytes, format), findings);
  // A protected file of any kind is wrapped in the old container, and so has no format of its own.
  return prose(bytes, format ?? 'docx', findings);
}

export function readOffice(bytes: Uint8Array): OfficeResult {
  const findings = new Findings();
  try {
    const content = contentOf(bytes, findings);
    return { content, losses: findings.losses, remarks: [...findings.remarks] };
  } catch (error) {
    if (error instanceof Problem) return { unreadable: error.message };
    const { code } = asObject(error);
    if (code === 'encrypted') return { unreadable: PROTECTED };
    return code === 'resourceLimit' ? { unreadable: 'it is too large or too deeply nested to read' } : {};
  }
}
