import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { decodeXML } from 'entities';
import { Parser } from 'saxen';
import { Damaged } from '../zip';

/** Names are without their prefix, which differs from one program to the next. */
export interface Element {
  name: string;
  /** With its prefix. */
  tag?: string;
  attributes: Record<string, string>;
  children: (Element | string)[];
}

type Visitors = Record<string, (element: Element) => void>;

const CHUNK_BYTES = 1_000_000;
/** Among the visitors, stands for whatever the outermost element is called. */
const ROOT = '/';

/**
 * Hands each element that `whole` names to its visitor, and keeps nothing else, so a part of any size can be read. Those that
 * `opening` names are handed over as they open, without their children. XML that is cut short or ill-formed throws.
 */
export function scan(xml: Uint8Array | undefined, whole: Visitors, opening: Visitors = {}): void {
  if (!xml) return;
  const open: Element[] = [];
  const tags: string[] = [];
  let closed = 0;
  const parser = new Parser()
    .on('error', (cause) => {
      throw new Damaged('The XML is ill-formed', { cause });
    })
    .on('openTag', (tag, attributes) => {
      tags.push(tag);
      const name = tag.slice(tag.indexOf(':') + 1);
      const parent = open.at(-1);
      const element = { name, tag, attributes: attributes(), children: [] };
      parent?.children.push(element);
      if (parent ?? whole[ROOT] ?? Object.hasOwn(whole, name)) open.push(element);
      else if (Object.hasOwn(opening, name)) opening[name]?.(element);
    })
    .on('closeTag', (tag) => {
      if (tags.pop() !== tag) throw new Damaged(`${tag} closes nothing`);
      closed++;
      const element = open.pop();
      if (element && open.length === 0) (whole[ROOT] ?? whole[element.name])?.(element);
    })
    .on('text', (text) => open.at(-1)?.children.push(decodeXML(text)))
    .on('cdata', (text) => open.at(-1)?.children.push(text));
  const decoder = new TextDecoder(getBOMEncoding(xml) ?? 'utf-8');
  for (let at = 0; at < xml.length; at += CHUNK_BYTES)
    parser.write(decoder.decode(xml.subarray(at, at + CHUNK_BYTES), { stream: true }));
  parser.end();
  if (tags.length > 0 || closed === 0) throw new Damaged('The XML is cut short');
}

const NOTHING: Element = { name: '', attributes: {}, children: [] };

export function parse(xml: Uint8Array | undefined): Element {
  return elementsIn(xml, ROOT)[0] ?? NOTHING;
}

export function childrenOf(parent: Element | undefined, name?: string): Element[] {
  return (parent?.children ?? []).filter(
    (one): one is Element => typeof one !== 'string' && (name === undefined || one.name === name),
  );
}

/** Follows a path of names, taking the first child of each. */
export function child(parent: Element | undefined, ...path: string[]): Element | undefined {
  return path.reduce((at, name) => childrenOf(at, name)[0], parent);
}

export function elementsIn(xml: Uint8Array | undefined, ...names: string[]): Element[] {
  const found: Element[] = [];
  scan(xml, Object.fromEntries(names.map((name) => [name, (element: Element) => found.push(element)])));
  return found;
}

/** The outermost descendants that have one of these names. */
export function find(parent: Element, ...names: string[]): Element[] {
  const found: Element[] = [];
  for (const child of parent.children) {
    if (typeof child === 'string') continue;
    if (names.includes(child.name)) found.push(child);
    else for (const inner of find(child, ...names)) found.push(inner);
  }
  return found;
}

/** A name that begins with a colon matches any prefix. */
export function attribute(element: Element | undefined, name: string): string | undefined {
  const { attributes } = element ?? NOTHING;
  const key = name.startsWith(':') ? Object.keys(attributes).find((one) => one.endsWith(name)) : name;
  const value = key && attributes[key];
  return value && decodeXML(value);
}

export const isTrue = (value: string | undefined): boolean => value === '1' || value === 'true';

/** What is in an element's text but is not shown: phonetic guides, field codes, deletions, and copies for old programs. */
const UNSHOWN = new Set(['rPh', 'instrText', 'delText', 'Fallback', 'posOffset', 'align', 'binary-data']);
const MOST_SPACES = 100;

export function textOf(node: Element | string): string {
  if (typeof node === 'string') return node;
  if (UNSHOWN.has(node.name)) return '';
  if (node.name === 's') return ' '.repeat(Math.min(MOST_SPACES, Number(attribute(node, ':c') ?? 1)));
  if (node.name === 'tab') return '\t';
  if (node.name === 'br' || node.name === 'line-break') return '\n';
  let text = '';
  for (const child of node.children) text += textOf(child);
  return text;
}

/** The paragraphs of a comment, a header or a text box, on one line. */
export function lineOf(element: Element): string {
  return find(element, 'p', 'h').map(textOf).join(' ').replace(/\s+/g, ' ').trim();
}
