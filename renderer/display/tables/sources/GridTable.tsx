import type { ReactNode } from 'react';
import { spellNumber } from '#shared/tables/numbers';
import { DataTable } from '../DataTable';
import type { Grid } from './grid';

const SAMPLED_ROWS = 50;

/** Plain data, with its columns of numbers lined up on the right. */
export function GridTable({
  grid: { header, rows },
  ...queries
}: {
  grid: Grid;
  everyRow?: string;
  typedRows?: string;
}): ReactNode {
  const alignments = header.map((_, column) => {
    const cells = rows.slice(0, SAMPLED_ROWS).flatMap((row) => row[column] || []);
    return cells.filter(spellNumber).length > cells.length / 2 ? 'right' : undefined;
  });
  return <DataTable header={header} rows={rows} alignments={alignments} {...queries} isBoxed />;
}
