// Writes small Word files from their XML.
import { strToU8, zipSync } from 'fflate';

const OFFICE = 'http://schemas.openxmlformats.org/officeDocument/2006';
const PACKAGE = 'http://schemas.openxmlformats.org/package/2006';
const NAMESPACES = `xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:r="${OFFICE}/relationships" xmlns:m="${OFFICE}/math" xmlns:v="urn:schemas-microsoft-com:vml"`;
const ROOTS = { header: 'hdr', footer: 'ftr' };

export const run = (text, properties = '') =>
  `<w:r><w:rPr>${properties}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;
export const paragraph = (runs, properties = '') => `<w:p><w:pPr>${properties}</w:pPr>${runs}</w:p>`;
export const numbered = (list, level) =>
  `<w:numPr><w:ilvl w:val="${level}"/><w:numId w:val="${list}"/></w:numPr>`;
export const level = (at, format, text, start = 1) =>
  `<w:lvl w:ilvl="${at}"><w:start w:val="${start}"/><w:numFmt w:val="${format}"/><w:suff w:val="space"/><w:lvlText w:val="${text}"/></w:lvl>`;
export const field = (code, result = '', form = '') =>
  `<w:r><w:fldChar w:fldCharType="begin">${form && `<w:ffData>${form}</w:ffData>`}</w:fldChar></w:r><w:r><w:instrText>${code}</w:instrText></w:r>` +
  `<w:r><w:fldChar w:fldCharType="separate"/></w:r>${result}<w:r><w:fldChar w:fldCharType="end"/></w:r>`;
export const dropDown = (entries, chosen) =>
  field(
    'FORMDROPDOWN',
    '',
    `<w:ddList><w:result w:val="${chosen}"/>${entries.map((one) => `<w:listEntry w:val="${one}"/>`).join('')}</w:ddList>`,
  );

/** `parts` are by kind, such as `styles`, which is also the id that refers to each. `html` is a body to embed. */
export function docx(body, { html, ...parts } = {}) {
  const kinds = Object.keys(parts);
  const link = (type, target) =>
    `<Relationship Id="${type}" Type="${OFFICE}/relationships/${type}" Target="${target}"/>`;
  const links = (all) => `<Relationships xmlns="${PACKAGE}/relationships">${all.join('')}</Relationships>`;
  const type = (name, kind) =>
    `<Override PartName="/word/${name}.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.${kind}+xml"/>`;
  const part = (root, xml) =>
    `<?xml version="1.0" encoding="UTF-8"?><w:${root} ${NAMESPACES}>${xml}</w:${root}>`;
  const files = {
    '[Content_Types].xml': `<Types xmlns="${PACKAGE}/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="html" ContentType="text/html"/>${type('document', 'document.main')}${kinds.map((kind) => type(kind, kind)).join('')}</Types>`,
    '_rels/.rels': links([link('officeDocument', 'word/document.xml')]),
    'word/_rels/document.xml.rels': links([
      ...kinds.map((kind) => link(kind, `${kind}.xml`)),
      html ? link('aFChunk', 'body.html') : '',
    ]),
    'word/document.xml': part('document', `<w:body>${body}</w:body>`),
    ...Object.fromEntries(kinds.map((kind) => [`word/${kind}.xml`, part(ROOTS[kind] ?? kind, parts[kind])])),
    ...(html && { 'word/body.html': html }),
  };
  return zipSync(Object.fromEntries(Object.entries(files).map(([path, xml]) => [path, strToU8(xml)])), {
    level: 0,
  });
}
