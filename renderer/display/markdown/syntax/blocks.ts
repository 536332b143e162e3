import type { Token } from 'markdown-it';
import { blockTokens, type References } from './parser';
import type { Alignment } from './tables';

type Shape =
  | { kind: 'paragraph' | 'verbatim' | 'definition'; text: string }
  | { kind: 'heading'; level: number; text: string }
  | { kind: 'footnote'; label: string; text: string }
  | { kind: 'maths'; tex: string; text: string }
  | { kind: 'code'; info: string; text: string; isClosed: boolean }
  | { kind: 'table'; header: string; alignments: Alignment[]; rows: string[] }
  | { kind: 'rule' }
  | { kind: 'quote'; children: Block[] }
  | { kind: 'list'; isOrdered: boolean; children: Block[] }
  | { kind: 'item'; number?: number; children: Block[] };

/** `source` is the lines that it was written on. Two blocks of one kind and one source look the same. */
export type Block = Shape & { source: string };
export type BlockOf<Kind extends Block['kind']> = Extract<Block, { kind: Kind }>;

/** A block at the top of the tree, with where it starts and the labels that are defined inside it. */
export interface TopBlock {
  block: Block;
  offset: number;
  defines: [string, References[string]][];
}

function shapeOf(token: Token, next: Token | undefined, source: string): Shape | undefined {
  const { type, content, info, markup } = token;
  switch (type) {
    case 'own':
      return token.meta as Shape;
    case 'paragraph_open':
      return { kind: 'paragraph', text: next?.content ?? '' };
    case 'heading_open':
      return { kind: 'heading', level: markup.length, text: next?.content ?? '' };
    case 'fence':
    case 'code_block': {
      const [start = 0, end = 0] = token.map ?? [];
      const text = content.replace(/\n$/, '');
      const isClosed = type === 'code_block' || end - start > (content ? text.split('\n').length : 0) + 1;
      return /^math\s*$/.test(info) && isClosed
        ? { kind: 'maths', tex: text, text }
        : { kind: 'code', info: info.trim(), text, isClosed };
    }
    case 'reference_definition':
      return { kind: 'definition', text: source.slice(source.indexOf('[')).trimEnd() };
    case 'hr':
      return { kind: 'rule' };
    case 'blockquote_open':
      return { kind: 'quote', children: [] };
    case 'bullet_list_open':
    case 'ordered_list_open':
      return { kind: 'list', isOrdered: type === 'ordered_list_open', children: [] };
    case 'list_item_open':
      return { kind: 'item', number: info ? Number(info) : undefined, children: [] };
    default:
      return undefined;
  }
}

export function parseFrom(whole: string, from: number): TopBlock[] {
  const text = whole.slice(from);
  const lineStarts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
  const { tokens, references } = blockTokens(text);
  const tops: TopBlock[] = [];
  const open: (Block | undefined)[] = [];
  for (const [index, token] of tokens.entries()) {
    if (token.nesting < 0) {
      open.pop();
      continue;
    }
    const [start = 0, end = text.length] = (token.map ?? []).map((line) => lineStarts[line]);
    const source = text.slice(start, end);
    const shape = shapeOf(token, tokens[index + 1], source);
    const block = shape && Object.assign(shape, { source });
    const parent = open.at(-1);
    if (block && parent && 'children' in parent) parent.children.push(block);
    else if (block) tops.push({ block, offset: from + start, defines: [] });
    const label = block?.kind === 'footnote' ? `^${block.label}` : (token.meta?.label as string | undefined);
    if (label !== undefined) tops.at(-1)?.defines.push([label, references[label] ?? { href: '', title: '' }]);
    if (token.nesting > 0) open.push(block);
  }
  return tops;
}
