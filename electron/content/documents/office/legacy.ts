// RTF and the binary formats, which a library reads.
import { formatFromBytes, initSync, toDocument } from '@firecrawl/anydoc-wasm';
import wasm from '@firecrawl/anydoc-wasm/anydoc_wasm_bg.wasm?url&inline';
import { readBinarySheets } from '../sheets/binary';
import type { Sheet } from '../sheets/sheet';
import type { Findings } from './findings';
import { MarkdownWriter } from './markdown';
import { noteRtfLosses } from './rtf';

const OLD_FORMAT =
  'It is in a binary Office format, of which pictures, symbols, form fields, comments, and hidden sheets or rows may be missing, and text that was deleted under Track Changes may still show. A copy saved as .docx, .xlsx or .pptx is read exactly.';

initSync({ module: Buffer.from(wasm.slice(wasm.indexOf(',') + 1), 'base64') });

export function readLegacy(bytes: Uint8Array, findings: Findings): string | Sheet[] {
  const format = formatFromBytes(bytes);
  if (format !== 'rtf') findings.lose(OLD_FORMAT);
  if (format === 'xlsx') return readBinarySheets(toDocument(bytes, format), findings);
  // A protected file of any kind is wrapped in the old container, and so has no format of its own.
  const text = new MarkdownWriter(toDocument(bytes, format ?? 'docx'), findings, format === 'ppt').write();
  if (format === 'rtf') noteRtfLosses(bytes, text, findings);
  return text;
}
