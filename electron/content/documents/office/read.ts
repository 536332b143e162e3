import { Problem } from '#shared/base/failure';
import { LIMITS } from '#shared/base/limits';
import { decodeText } from '../../../base/text';
import { isAmbiguous } from '../../encodings';
import { isRtf } from '../../file-kind';
import { readOpenDocument } from '../open-document/open-document';
import { readOds } from '../sheets/ods';
import { refuseIfLong, type Sheet } from '../sheets/sheet';
import { readXlsx } from '../sheets/xlsx';
import { readSlides } from '../slides/slides';
import { readWord } from '../word/word';
import { isZip, listZip } from '../zip';
import { Archive } from './archive';
import { Findings } from './findings';
import { PROTECTED, type Unread, whyUnread } from './unread';
import { attribute, elementsIn } from './xml';

export interface OfficeText {
  content: string | Sheet[];
  losses: string[];
  remarks: string[];
}

export type OfficeResult = OfficeText | Unread;
type Content = OfficeText['content'] | undefined;

function declaredType(archive: Archive, path: string): string {
  const types = elementsIn(archive.part('[Content_Types].xml'), 'Override', 'Default');
  const own = types.find((one) => attribute(one, 'PartName') === `/${path}`);
  return (
    attribute(own ?? types.find((one) => path.endsWith(`.${attribute(one, 'Extension')}`)), 'ContentType') ??
    ''
  );
}

/** A body that Word takes from another file as it opens. Undefined for a kind that is not read. */
async function embeddedBody(
  archive: Archive,
  path: string,
  findings: Findings,
  depth: number,
): Promise<Content> {
  if (depth >= LIMITS.containerDepth || !archive.has(path)) return undefined;
  const bytes = await archive.unpack(path);
  const text = decodeText(bytes);
  if (isZip(bytes) || isRtf(text)) return contentOf(bytes, findings, depth + 1);
  if (isAmbiguous(bytes)) return undefined;
  const type = declaredType(archive, path);
  if (type.includes('html')) return (await import('../prose/html')).readHtml(text, findings);
  return type === 'text/plain' ? text : undefined;
}

async function word(archive: Archive, findings: Findings, depth: number): Promise<string> {
  const bodies = new Map<string, string>();
  for (const path of new Set(archive.related(archive.mainPath, 'aFChunk'))) {
    const body = await embeddedBody(archive, path, findings, depth);
    if (typeof body === 'string') bodies.set(path, body);
  }
  return readWord(archive, findings, bodies);
}

async function contentOf(bytes: Uint8Array, findings: Findings, depth: number): Promise<Content> {
  const legacy = async (): Promise<Content> => (await import('./legacy')).readLegacy(bytes, findings);
  if (!isZip(bytes)) return legacy();
  const entries = await listZip(bytes);
  if (!entries.some(({ path }) => ['_rels/.rels', 'content.xml', 'META-INF/manifest.xml'].includes(path)))
    return undefined;
  const manifest = await entries.find(({ path }) => path === 'META-INF/manifest.xml')?.unpack();
  if (manifest && decodeText(manifest).includes('encryption-data')) throw new Problem(PROTECTED);
  const archive = await Archive.open(entries);
  const kind = /opendocument\.(\w+)/.exec(archive.text('mimetype'))?.[1];
  if (kind === 'spreadsheet') return readOds(archive, findings);
  if (kind === 'text' || kind === 'presentation') return readOpenDocument(archive, findings);
  const { mainPath } = archive;
  if (mainPath.endsWith('.bin')) return legacy();
  if (!mainPath) return undefined;
  switch (archive.mainKind) {
    case 'workbook':
      return readXlsx(archive, findings);
    case 'document':
      return word(archive, findings, depth);
    case 'presentation':
      return readSlides(archive, findings);
    default:
      return undefined;
  }
}

export async function readOffice(bytes: Uint8Array): Promise<OfficeResult> {
  const findings = new Findings();
  try {
    const content = await contentOf(bytes, findings, 0);
    if (content === undefined) return {};
    if (typeof content === 'string') refuseIfLong(content.length);
    return { content, losses: findings.losses, remarks: [...findings.remarks] };
  } catch (error) {
    return whyUnread(error);
  }
}
