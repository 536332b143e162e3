import type { Token } from 'markdown-it';
import type { Passage } from '#shared/chat/chat';
import type { Block } from '../../display/markdown/syntax/blocks';
import { GrowingDocument } from '../../display/markdown/syntax/growing';
import { inlineTokens, type References } from '../../display/markdown/syntax/parser';
import { cellsOf } from '../../display/markdown/syntax/tables';
import { flatten } from './matching';

const readToken = ({ type, content }: Token): string =>
  type.endsWith('break') || type === 'maths' ? '\n' : content;

function read(block: Block, references: References): string[] {
  const inline = (text: string): string => inlineTokens(text, references).map(readToken).join('');
  if ('children' in block) return block.children.flatMap((child) => read(child, references));
  if (block.kind === 'table')
    return [block.header, ...block.rows].flatMap((row) => cellsOf(row, block.alignments.length).map(inline));
  if (block.kind === 'rule' || block.kind === 'maths') return [];
  return [['code', 'verbatim', 'definition'].includes(block.kind) ? block.text : inline(block.text)];
}

/** A passage as it reads on the page, and flat. So a phrase is found across emphasis, and a link's hidden address is not. */
export function flatTextOf({ text, isMarkdown }: Passage): string {
  if (!isMarkdown) return flatten(text);
  const { blocks, references } = new GrowingDocument().parse(text);
  return flatten(blocks.flatMap((block) => read(block, references)).join('\n'));
}
