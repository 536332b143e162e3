import { stripVTControlCharacters } from 'node:util';
import { parseJson, stringifyJson } from '#shared/json/exact-json';
import { asArray, asObject, asString, asStrings, type JsonObject } from '#shared/json/json';
import { decodeText } from '../../base/text';
import { Findings } from '../documents/office/findings';
import { readHtml } from '../documents/prose/html';
import type { Contents } from './contents';

type Items = Contents['items'];

/** A notebook keeps text whole, or as a list of lines. */
const textIn = (value: unknown): string => asString(value) ?? asStrings(value).join('');

function fenced(text: string, language = ''): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

/** A progress bar writes over its line, and only the last state shows. */
const OVERWRITTEN = /(?<=^|\n)[^\n]*\r(?=[^\r\n])/g;

const printed = (label: string, text: string): string =>
  `${label}:\n${fenced(stripVTControlCharacters(text).replace(OVERWRITTEN, ''))}`;

/** One result in several forms, of which a notebook shows the richest. */
function bundle(data: JsonObject, name: string, findings: Findings): Items {
  const types = Object.keys(data);
  const mimeType =
    types.find((type) => /^image\/(?!svg)/.test(type)) ?? types.find((type) => type.startsWith('image/'));
  if (mimeType) {
    const bytes = Buffer.from(textIn(data[mimeType]), mimeType.includes('svg') ? 'utf8' : 'base64');
    return [{ name, mimeType, bytes }];
  }
  const json = types.includes('application/json') ? stringifyJson(data['application/json']) : '';
  const rich =
    textIn(data['text/markdown']) ||
    textIn(data['text/latex']) ||
    json ||
    readHtml(textIn(data['text/html']), findings);
  if (rich) return [`Output:\n${rich}`];
  const unread = types.filter((type) => type !== 'text/plain');
  const plain = textIn(data['text/plain']);
  return [
    plain && printed('Output', plain),
    unread.length > 0 ? findings.omit('object', unread.join(', ')) : '',
  ];
}

function output(one: JsonObject, name: string, findings: Findings): Items {
  switch (one.output_type) {
    case 'stream':
      return [printed(one.name === 'stderr' ? 'Output (stderr)' : 'Output', textIn(one.text))];
    case 'error':
      return [
        printed(
          'Error',
          [`${textIn(one.ename)}: ${textIn(one.evalue)}`, ...asStrings(one.traceback)].join('\n'),
        ),
      ];
    case 'display_data':
    case 'execute_result':
      return bundle(asObject(one.data), name, findings);
    default:
      findings.doNotKnow(asString(one.output_type) ?? 'output');
      return [];
  }
}

/** Undefined for JSON that has no cells. Throws if it is not JSON. */
export function readNotebook(bytes: Uint8Array): Contents | undefined {
  const { cells, metadata } = asObject(parseJson(decodeText(bytes)));
  if (!Array.isArray(cells)) return undefined;
  const { language_info: info, kernelspec } = asObject(metadata);
  const language = asString(asObject(info).name ?? asObject(kernelspec).language);
  const findings = new Findings();
  const items = cells.map(asObject).flatMap((cell, at): Items => {
    const name = `cell ${at + 1}`;
    const kind = asString(cell.cell_type) ?? 'unknown';
    const run = typeof cell.execution_count === 'number' ? `, run ${cell.execution_count}` : '';
    return [
      `## Cell ${at + 1} (${kind}${run})`,
      kind === 'code' ? fenced(textIn(cell.source), language) : textIn(cell.source),
      ...Object.entries(asObject(cell.attachments)).flatMap(([file, data]) =>
        bundle(asObject(data), file, findings),
      ),
      ...asArray(cell.outputs).flatMap((one) => output(asObject(one), `output of ${name}`, findings)),
    ];
  });
  return { items, losses: findings.losses, remarks: [...findings.remarks] };
}
