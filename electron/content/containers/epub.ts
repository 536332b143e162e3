import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import { Problem } from '#shared/base/failure';
import { decodeText } from '../../base/text';
import { Archive } from '../documents/office/archive';
import { Findings } from '../documents/office/findings';
import { attribute, child, childrenOf, elementsIn, find, parse, textOf } from '../documents/office/xml';
import { readHtml } from '../documents/prose/html';
import { Damaged, type ZipEntry } from '../documents/zip';
import { isAmbiguous } from '../encodings';
import type { Contents } from './contents';

export const EPUB_INDEX = 'META-INF/container.xml';

/** A book's title and authors, and its chapters in reading order. */
export async function readEpub(entries: ZipEntry[]): Promise<Contents> {
  const archive = await Archive.open(entries);
  const path = attribute(find(archive.root(EPUB_INDEX), 'rootfile')[0], 'full-path') ?? '';
  const book = parse(await archive.unpack(path));
  const files = new Map(childrenOf(child(book, 'manifest')).map((item) => [attribute(item, 'id'), item]));
  // Many free books encrypt their fonts, and nothing else.
  const locked = new Set(
    elementsIn(archive.part('META-INF/encryption.xml'), 'CipherReference').map((one) =>
      attribute(one, 'URI'),
    ),
  );
  const findings = new Findings();
  const items = [
    Object.entries({ Title: 'title', Author: 'creator' })
      .flatMap(([label, name]) =>
        childrenOf(child(book, 'metadata'), name).map((one) => `${label}: ${textOf(one)}`),
      )
      .join('\n'),
  ];
  const sheets = new Map<string, string>();
  for (const sheet of archive.paths.filter((one) => /\.css$/i.test(one)))
    sheets.set(sheet, decodeText(await archive.unpack(sheet)));
  for (const reference of childrenOf(child(book, 'spine'), 'itemref')) {
    const file = files.get(attribute(reference, 'idref'));
    if (!file) throw new Damaged('A chapter is missing');
    const chapter = posix.join(posix.dirname(path), attribute(file, 'href') ?? '');
    if (locked.has(chapter)) throw new Problem('it is copy-protected');
    if (!/html|xml/.test(attribute(file, 'media-type') ?? 'html')) {
      items.push(findings.omit('object', chapter));
      continue;
    }
    const bytes = await archive.unpack(chapter);
    if (isAmbiguous(bytes)) findings.lose('Some of its characters cannot be read.');
    const text = decodeText(bytes);
    if (!/<\/([\w-]+:)?(html|svg)\s*>/i.test(text)) findings.lose('A chapter seems to be cut short.');
    const styleSheet = (address: string): string | undefined =>
      sheets.get(unescape(posix.join(posix.dirname(chapter), address)));
    items.push(readHtml(text, findings, { isXml: true, styleSheet }));
  }
  return { items, losses: findings.losses, remarks: [...findings.remarks] };
}
