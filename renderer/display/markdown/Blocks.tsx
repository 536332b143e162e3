import { createElement, type CSSProperties, memo, type ReactNode } from 'react';
import { directionOf } from '#shared/text/direction';
import { linesOf, Offscreen } from '../../ui/offscreen/Offscreen';
import { useTurn } from '../../ui/offscreen/use-turn';
import { Fence } from '../code/Fence';
import { Formula } from './Formula';
import { Inline, KnownReferences } from './Inline';
import { MarkdownTable } from './MarkdownTable';
import type { Block, BlockOf } from './syntax/blocks';
import { withStrayListsNested } from './syntax/stray-lists';

const GROUP_CHARS = 3_000;
/** What a block costs to show, beside its text. */
const BLOCK_CHARS = 60;
const HEAVY_BLOCK_CHARS = 240;
const HEAVY_KINDS = new Set<Block['kind']>(['code', 'maths', 'table']);
const GROUPS_AT_ONCE = 3;
const NO_REFERENCES = {};
const TASK = /^\[([ xX])\] +/;

/** A group never changes once the next has begun, so a growing reply renders only its last. */
function groupsOf(blocks: Block[]): Block[][] {
  const groups: Block[][] = [];
  let weight = Infinity;
  for (const block of blocks) {
    if (weight > GROUP_CHARS) {
      groups.push([]);
      weight = 0;
    }
    groups.at(-1)?.push(block);
    weight += block.source.length + (HEAVY_KINDS.has(block.kind) ? HEAVY_BLOCK_CHARS : BLOCK_CHARS);
  }
  return groups;
}

const numberOf = (block: Block): number | undefined => (block.kind === 'item' ? block.number : undefined);

/** Items keep the numbers that they were given, unless they all have the same. */
function numbered(items: Block[]): Block[] {
  const [first, second] = items.slice(0, 2).map(numberOf);
  if (first === undefined || first !== second) return items;
  return items.map((item, index) => (numberOf(item) === first ? { ...item, number: first + index } : item));
}

const isSame = (a: Block, b?: Block): boolean =>
  a === b || (a.kind === b?.kind && a.source === b.source && numberOf(a) === numberOf(b));

interface GroupProps {
  blocks: Block[];
  as: 'div' | 'ul' | 'ol';
  isNear: boolean;
  /** It may show its source for a few frames, until its turn to be rendered. */
  mayWait: boolean;
}

const Group = memo(
  function Group({ blocks, as, isNear, mayWait }: GroupProps): ReactNode {
    const isWaiting = !useTurn(mayWait);
    const shown = isWaiting ? [] : blocks.map((block, index) => <Shown key={index} block={block} />);
    const lines = blocks.reduce((sum, { source }) => sum + linesOf(source), 0);
    return (
      <Offscreen lines={lines} isNear={isNear} className={as === 'div' ? 'flow' : undefined}>
        {isWaiting && <p className="whitespace-pre-wrap">{blocks.map(({ source }) => source).join('')}</p>}
        {as === 'div' || isWaiting ? shown : createElement(as, {}, shown)}
      </Offscreen>
    );
  },
  (a, b) =>
    a.as === b.as &&
    a.isNear === b.isNear &&
    a.blocks.length === b.blocks.length &&
    a.blocks.every((block, index) => isSame(block, b.blocks[index])),
);

export function Blocks({ blocks, as = 'div' }: { blocks: Block[]; as?: GroupProps['as'] }): ReactNode {
  const groups = groupsOf(withStrayListsNested(blocks));
  return groups.map((group, index) => (
    <Group
      key={index}
      blocks={group}
      as={as}
      isNear={index === groups.length - 1}
      mayWait={index < groups.length - GROUPS_AT_ONCE}
    />
  ));
}

function Item({ item: { number, children } }: { item: BlockOf<'item'> }): ReactNode {
  const [first, ...others] = children;
  if (first?.kind !== 'paragraph')
    return (
      <li value={number}>
        <Blocks blocks={children} />
      </li>
    );
  const [box = '', tick] = TASK.exec(first.text) ?? [];
  const isDone = tick !== ' ';
  return (
    <li value={number} className={box && number === undefined ? 'task' : undefined}>
      {box && <input type="checkbox" checked={isDone} disabled aria-label={isDone ? 'Done' : 'To do'} />}
      <Inline text={first.text.slice(box.length)} />
      <Blocks blocks={others} />
    </li>
  );
}

function List({ list: { source, children, isOrdered } }: { list: BlockOf<'list'> }): ReactNode {
  const items = numbered(children);
  // A group clips what hangs out of it, so the indent makes room for the longest number.
  const digits = String(items.reduce((most, item) => Math.max(most, numberOf(item) ?? 0), 0)).length;
  return (
    <div dir={directionOf(source)} className="list" style={{ '--digits': digits } as CSSProperties}>
      <Blocks blocks={items} as={isOrdered ? 'ol' : 'ul'} />
    </div>
  );
}

function Content({ block }: { block: Block }): ReactNode {
  switch (block.kind) {
    case 'paragraph':
    case 'heading':
      return createElement(
        block.kind === 'heading' ? `h${block.level}` : 'p',
        { dir: directionOf(block.text) },
        <Inline text={block.text} />,
      );
    case 'verbatim':
      return <p className="whitespace-pre-wrap">{block.text}</p>;
    case 'footnote':
      return (
        <p dir={directionOf(block.text)} className="aside">
          [{block.label}] <Inline text={block.text} />
        </p>
      );
    case 'definition':
      return (
        <p className="aside">
          <KnownReferences value={NO_REFERENCES}>
            <Inline text={block.text} />
          </KnownReferences>
        </p>
      );
    case 'maths':
      return <Formula tex={block.tex} source={block.text} display />;
    case 'code':
      return <Fence info={block.info} code={block.text} isComplete={block.isClosed} />;
    case 'table':
      return <MarkdownTable key={block.alignments.length} table={block} />;
    case 'rule':
      return <hr />;
    case 'quote':
      return (
        <blockquote dir={directionOf(block.source)}>
          <Blocks blocks={block.children} />
        </blockquote>
      );
    case 'list':
      return <List list={block} />;
    case 'item':
      return <Item item={block} />;
  }
}

const Shown = memo(Content, (a, b) => isSame(a.block, b.block));
