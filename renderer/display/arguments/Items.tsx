import type { ReactNode } from 'react';
import { directionOf } from '#shared/text/direction';
import { formatNumber } from '#shared/text/format';
import { classes } from '../../ui/classes';
import { Revealed } from '../content/Revealed';
import { Rows } from '../difference/Difference';
import type { Row } from '../difference/rows';
import { Code } from './Code';
import type { Item } from './outline';

const BOX = 'bg-raised mt-1 rounded-md border py-1';
/** Deeper groups are indented no further, or there would be no room left for their values. */
const MOST_INDENTS = 12;

function Tally({ rows }: { rows: Row[] }): ReactNode {
  const [added = 0, removed = 0] = ['added', 'removed'].map(
    (side) => rows.filter((row) => !Array.isArray(row) && row.change === side).length,
  );
  if (added + removed === 0) return <span className="font-sans">No change</span>;
  return (
    <span className="whitespace-nowrap">
      <span className="text-good">+{formatNumber(added)}</span>{' '}
      <span className="text-danger">−{formatNumber(removed)}</span>
    </span>
  );
}

function Value({ item, depth }: { item: Item; depth: number }): ReactNode {
  switch (item.kind) {
    case 'short':
      return item.language ? (
        <Code text={item.text} language={item.language} />
      ) : (
        <span dir={directionOf(item.text)}>
          <Revealed text={item.text} />
        </span>
      );
    case 'long':
      return (
        <div className={classes(BOX, 'px-3')}>
          <Code text={item.text} language={item.language} />
        </div>
      );
    case 'change':
      return (
        <div role="group" aria-label="What changes" className={classes(BOX, 'empty:hidden')}>
          <Rows rows={item.rows} />
        </div>
      );
    case 'group':
      return <Items items={item.items} depth={depth + 1} />;
  }
}

/** A list of nothing but changes needs neither its name nor its numbers. */
function unwrapped(item: Item): Item[] {
  const inner = item.kind === 'group' ? item.items.flatMap(unwrapped) : [];
  return inner.length > 0 && inner.every(({ kind }) => kind === 'change') ? inner : [item];
}

export function Items({ items, depth = 0 }: { items: Item[]; depth?: number }): ReactNode {
  return (
    <dl className="grid grid-cols-[fit-content(35%)_minmax(0,1fr)] gap-x-3 gap-y-1">
      {items.flatMap(unwrapped).map((item, index) => {
        // A list item's number stands beside its value, not on a line above it.
        const isBeside = item.kind === 'short' || (/^\d+$/.test(item.name) && depth < MOST_INDENTS / 2);
        const isIndented = !isBeside && item.kind === 'group' && depth < MOST_INDENTS;
        return (
          <div key={index} className={classes('col-span-2', isBeside && 'grid grid-cols-subgrid')}>
            <dt className="text-muted" title={item.kind === 'change' ? item.name : undefined}>
              {item.kind === 'change' ? <Tally rows={item.rows} /> : <Revealed text={item.name} />}
            </dt>
            <dd className={classes(isIndented && 'mt-0.5 border-l pl-2.5')}>
              <Value item={item} depth={depth} />
            </dd>
          </div>
        );
      })}
    </dl>
  );
}
