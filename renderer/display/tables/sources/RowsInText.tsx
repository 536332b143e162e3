import { type ReactNode, useMemo } from 'react';
import type { BlobId } from '#shared/content/content';
import { isObject, tryParseJson } from '#shared/json/json';
import { nestsDeeperThan } from '#shared/json/json-depth';
import { LIMITS } from '#shared/base/limits';
import { readAnswer } from '#shared/tables/lined-up';
import DataTree from '../../content/DataTree';
import { useRequest } from '../../../state/requests';
import { gridOf } from './grid';
import { GridTable } from './GridTable';
import { WithSource } from './WithSource';

const WRAPPER_DEPTH = 2;

/** Rows often come wrapped, as in `{"total": 2, "items": […]}`. */
function holdsRows(value: unknown, depth = 0): boolean {
  if (!isObject(value)) return gridOf(value) !== undefined;
  return depth < WRAPPER_DEPTH && Object.values(value).some((field) => holdsRows(field, depth + 1));
}

function tableIn(text: string): ReactNode {
  const { records: [header, ...rows] = [], note } = readAnswer(text) ?? {};
  if (header)
    return (
      <>
        <p className="text-muted mb-1.5 text-xs wrap-anywhere whitespace-pre-line">{note}</p>
        <GridTable grid={{ header, rows }} />
      </>
    );
  if (!/^\s*[[{]/.test(text)) return undefined;
  const value = tryParseJson(text) ?? tryParseJson(`[${text.trim().replace(/}\s*\n\s*{/g, '},{')}]`);
  return !nestsDeeperThan(value, LIMITS.valueDepth) && holdsRows(value) && <DataTree value={value} />;
}

interface RowsInTextProps {
  /** The beginning only, where `blob` holds the whole. */
  text: string;
  blob?: BlobId;
  source: ReactNode;
}

/** A tool's text as a table, if it is JSON rows or a query's result, and otherwise as it is. */
export default function RowsInText({ text, blob, source }: RowsInTextProps): ReactNode {
  const stored = useRequest('blob.text', blob ? { blob } : undefined);
  const whole = blob ? stored.value : text;
  const table = useMemo(() => whole && tableIn(whole), [whole]);
  return table ? <WithSource source={source}>{table}</WithSource> : source;
}
