import type { Block, BlockOf } from './blocks';

const indentOf = ({ source }: Block): number => source.search(/[^ >]/);

/**
 * CommonMark nests bullets under an item only if they are indented as far as its text, which three spaces are under "9."
 * but not under "10.". This moves such bullets into their item, and joins the numbered list that they cut in two.
 */
export function withStrayListsNested(blocks: Block[]): Block[] {
  const joined: Block[] = [];
  let copy: BlockOf<'list'> | undefined;
  for (const block of blocks) {
    const list = joined.at(-1);
    const item = list?.kind === 'list' && list.isOrdered ? list.children.at(-1) : undefined;
    if (list?.kind !== 'list' || item?.kind !== 'item' || block.kind !== 'list') {
      joined.push(block);
      continue;
    }
    const isStray = indentOf(block) > indentOf(item) + 1;
    if (!isStray && !(block.isOrdered && list === copy)) {
      joined.push(block);
      continue;
    }
    // The parser keeps its blocks for the next time that the text grows.
    if (list !== copy) copy = { ...list, children: [...list.children] };
    joined.splice(-1, 1, copy);
    copy.source += block.source;
    if (isStray)
      copy.children.splice(-1, 1, {
        ...item,
        source: item.source + block.source,
        children: [...item.children, block],
      });
    else copy.children.push(...block.children);
  }
  return joined;
}
