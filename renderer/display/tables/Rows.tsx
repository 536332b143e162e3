import { memo, type ReactNode, useEffect, useRef, useState } from 'react';
import { directionOf } from '#shared/text/direction';
import { Unseen } from '../../ui/offscreen/Unseen';

/** A row of one line, rounded down: a page that only grows keeps its place better. */
const ROW_PX = 33;
const NEAR = '600px';

export type Alignment = 'left' | 'center' | 'right';

export interface Columns {
  /** One for each column. */
  alignments: Alignment[];
  renderCell: (cell: string) => ReactNode;
}

const areSame = (a: string[], b: string[]): boolean =>
  a.length === b.length && a.every((item, index) => item === b[index]);

interface RowProps extends Columns {
  cells: string[];
  /** Its place among all the rows, for a screen reader, since the far ones are not on the page. */
  number?: number;
}

export const Row = memo(
  function Row({ cells, number, alignments, renderCell }: RowProps): ReactNode {
    return (
      <tr aria-rowindex={number}>
        {alignments.map((alignment, column) => (
          <td key={column} data-align={alignment}>
            <div dir={directionOf(cells[column] ?? '')}>{renderCell(cells[column] ?? '')}</div>
          </td>
        ))}
      </tr>
    );
  },
  (a, b) =>
    a.number === b.number &&
    a.renderCell === b.renderCell &&
    areSame(a.cells, b.cells) &&
    areSame(a.alignments, b.alignments),
);

interface RunProps extends Columns {
  rows: string[][];
  from: number;
  length: number;
  /** It is rendered however far from the screen it is. */
  isKept: boolean;
  textOf: (cell: string) => string;
}

/** Some of a table's rows. Far from the screen, an empty row of their height stands in for them. */
export function Run({ rows, from, length, isKept, textOf, ...columns }: RunProps): ReactNode {
  const ref = useRef<HTMLTableSectionElement>(null);
  const [isNear, setNear] = useState(isKept);
  const [rowHeight, setRowHeight] = useState(ROW_PX);
  useEffect(() => {
    const body = ref.current;
    if (!body || isKept) return;
    const onSighting = (sightings: IntersectionObserverEntry[]): void => {
      const { isIntersecting = false, boundingClientRect } = sightings.at(-1) ?? {};
      if (boundingClientRect?.height && body.rows[0]?.ariaRowIndex)
        setRowHeight(boundingClientRect.height / body.rows.length);
      const isInUse = body.matches(':focus-within') || getSelection()?.containsNode(body, true) === true;
      setNear((wasNear) => isIntersecting || (wasNear && isInUse));
    };
    const observer = new IntersectionObserver(onSighting, { rootMargin: NEAR, scrollMargin: NEAR });
    observer.observe(body);
    return () => observer.disconnect();
  }, [isKept]);
  return (
    <tbody ref={ref}>
      {isKept || isNear ? (
        rows
          .slice(from, from + length)
          .map((cells, index) => <Row key={index} cells={cells} number={from + index + 2} {...columns} />)
      ) : (
        <tr aria-hidden style={{ height: length * rowHeight }}>
          <Unseen
            as="td"
            read={() =>
              rows
                .slice(from, from + length)
                .flat()
                .map(textOf)
                .join(' ')
            }
          />
        </tr>
      )}
    </tbody>
  );
}
