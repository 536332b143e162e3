import { type ReactNode, use, useState } from 'react';
import { DataTable } from '../tables/DataTable';
import { Inline, KnownReferences, plainText } from './Inline';
import type { BlockOf } from './syntax/blocks';
import { cellsOf } from './syntax/tables';

const renderCell = (cell: string): ReactNode => <Inline text={cell} />;

export function MarkdownTable({
  table: { header, alignments, rows },
}: {
  table: BlockOf<'table'>;
}): ReactNode {
  const references = use(KnownReferences);
  // A growing table has the same rows at each update, and one more. Each is split once.
  const [known] = useState(() => new Map<string, string[]>());
  const cellsIn = (row: string): string[] => {
    const cells = known.get(row) ?? cellsOf(row, alignments.length);
    known.set(row, cells);
    return cells;
  };
  return (
    <DataTable
      header={cellsOf(header, alignments.length)}
      rows={rows.map(cellsIn)}
      alignments={alignments}
      renderCell={renderCell}
      textOf={(cell) => plainText(cell, references)}
    />
  );
}
