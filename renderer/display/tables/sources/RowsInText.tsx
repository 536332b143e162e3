import { type ReactNode, useMemo } from 'react';
import type { BlobId, ShownRows } from '#shared/content/content';
import { isObject, tryParseJson } from '#shared/json/json';
import { nestsDeeperThan } from '#shared/json/json-depth';
import { LIMITS } from '#shared/base/limits';
import { useRequest } from '../../../state/requests';
import DataTree from '../../content/DataTree';
import { gridOf } from './grid';
import { GridTable } from './GridTable';
import { WithSource } from './WithSource';

const WRAPPER_DEPTH = 2;

/** Rows often come wrapped, as in `{"total": 2, "items": […]}`. */
function holdsRows(value: unknown, depth = 0): boolean {
  if (!isObject(value)) return gridOf(value) !== undefined;
  return depth < WRAPPER_DEPTH && Object.values(value).some((field) => holdsRows(field, depth + 1));
}

function QueryRows({ note, everyRow, typedRows, ...grid }: ShownRows): ReactNode {
  return (
    <>
      <p className="text-muted mb-1.5 text-xs wrap-anywhere whitespace-pre-line empty:hidden">{note}</p>
      <GridTable grid={grid} everyRow={everyRow} typedRows={typedRows} />
    </>
  );
}

function tableIn(text: string): ReactNode {
  if (!/^\s*[[{]/.test(text)) return undefined;
  const value = tryParseJson(text) ?? tryParseJson(`[${text.trim().replace(/}\s*\n\s*{/g, '},{')}]`);
  return !nestsDeeperThan(value, LIMITS.valueDepth) && holdsRows(value) && <DataTree value={value} />;
}

interface RowsInTextProps {
  /** The beginning only, where `blob` holds the whole. */
  text: string;
  blob?: BlobId;
  grid?: ShownRows;
  source: ReactNode;
}

/** A tool's text as a table, if it is JSON rows or a query's result, and otherwise as it is. */
export default function RowsInText({ text, blob, grid, source }: RowsInTextProps): ReactNode {
  const stored = useRequest('blob.text', blob && !grid ? { blob } : undefined);
  const whole = blob ? stored.value : text;
  const table = useMemo(() => (grid ? <QueryRows {...grid} /> : whole && tableIn(whole)), [grid, whole]);
  return table ? <WithSource source={source}>{table}</WithSource> : source;
}
