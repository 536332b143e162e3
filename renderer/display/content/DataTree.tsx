import { type ReactNode, useMemo } from 'react';
import { isNested } from '#shared/json/exact-number';
import { count } from '#shared/text/format';
import type { JsonObject } from '#shared/json/json';
import { Directed } from '../../ui/Directed';
import { Fold } from '../../ui/Fold';
import { cellText, gridOf } from '../tables/sources/grid';
import { GridTable } from '../tables/sources/GridTable';

const MOST_ROWS = 200;
const MOST_OPEN = 12;
const OPEN_DEPTH = 2;

const isScalar = (value: unknown): boolean => !isNested(value);

function Rest({ length }: { length: number }): ReactNode {
  return (
    length > MOST_ROWS && (
      <p className="text-muted">… and {count(length - MOST_ROWS, 'more item')}, under “Server sent”</p>
    )
  );
}

function Tree({ value, beside, depth }: { value: unknown; beside?: JsonObject; depth: number }): ReactNode {
  const grid = useMemo(() => gridOf(value, beside), [value, beside]);
  if (grid) return <GridTable grid={grid} />;
  if (isScalar(value)) return cellText(value);
  const pairs = Object.entries(value as JsonObject);
  if (pairs.length === 0) return <span className="text-muted">empty</span>;
  return (
    <>
      {pairs.slice(0, MOST_ROWS).map(([key, item]) =>
        isScalar(item) ? (
          <div key={key} className="pl-4.5">
            <span className="text-muted">{key}</span> <Directed text={cellText(item)} />
          </div>
        ) : (
          <Fold
            key={key}
            heading={<span className="text-muted">{key}</span>}
            initiallyOpen={depth < OPEN_DEPTH && pairs.length <= MOST_OPEN}
          >
            <div className="pl-4.5">
              <Tree value={item} beside={value as JsonObject} depth={depth + 1} />
            </div>
          </Fold>
        ),
      )}
      <Rest length={pairs.length} />
    </>
  );
}

export default function DataTree({ value }: { value: unknown }): ReactNode {
  const grid = useMemo(() => gridOf(value), [value]);
  if (grid) return <GridTable grid={grid} />;
  return (
    <div
      role="group"
      aria-label="Structured result"
      tabIndex={0}
      className="well max-h-80 has-[table]:max-h-136"
    >
      <Tree value={value} depth={0} />
    </div>
  );
}
