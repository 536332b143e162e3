import { type ReactNode, useMemo } from 'react';
import { splitRecords } from '#shared/tables/dialect';
import type { Grid } from './grid';
import { GridTable } from './GridTable';
import { WithSource } from './WithSource';

function read(text: string, language: string): Grid | undefined {
  const { records, brokenLine } = splitRecords(text, /^tsv$/i.test(language) ? '\t' : undefined);
  const [header, ...rows] = records.filter((record) => record.length > 1 || record[0]);
  return header && rows.length > 0 && brokenLine === undefined ? { header, rows } : undefined;
}

/** A `csv` or `tsv` block. Where it is unclear how the rows divide, only its source shows. */
export default function DelimitedTable({
  text,
  language,
  source,
}: {
  text: string;
  language: string;
  source: ReactNode;
}): ReactNode {
  const grid = useMemo(() => read(text, language), [text, language]);
  if (!grid) return source;
  return (
    <WithSource source={source}>
      <GridTable grid={grid} />
    </WithSource>
  );
}
