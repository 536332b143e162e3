import { writeFile } from 'node:fs/promises';
import {
  type ActivityFilter,
  callerOf,
  deciderOf,
  describeAsked,
  describeStranger,
  ENDING_WORDS,
  placeOf,
  UNDONE_WORDS,
} from '#shared/chat/activity';
import { jsonText } from '#shared/json/json-depth';
import { asCsv, csvLines } from '#shared/tables/spreadsheet';
import { mapInSlices, pause } from '../../base/pacing';
import type { ActivityLog, Recorded } from './activity';

const ROWS_AT_A_TIME = 200;

const COLUMNS: Record<string, (recorded: Recorded) => string> = {
  Time: ({ row }) => new Date(row.at).toISOString(),
  Server: ({ row }) => row.server ?? '',
  Tool: ({ row }) => row.tool,
  Arguments: ({ call }) => jsonText(call.arguments),
  'Called by': ({ row }) => callerOf(row),
  'Decided by': ({ row }) => deciderOf(row),
  Outcome: ({ row }) => ENDING_WORDS[row.state] + (row.undone ? `. ${UNDONE_WORDS[row.undone]}` : ''),
  Questions: ({ row }) => row.asked.map(describeAsked).join('; '),
  Addresses: ({ row }) => row.strangers.map(describeStranger).join(' '),
  'Files changed': ({ call }) => (call.changes ?? []).map(({ path }) => path).join('\n'),
  Chat: ({ row }) => placeOf(row),
};

const lineOf = (recorded: Recorded): string =>
  csvLines([Object.values(COLUMNS).map((cell) => cell(recorded))]);

async function* textOf(log: ActivityLog, filter: ActivityFilter): AsyncGenerator<string> {
  yield asCsv([Object.keys(COLUMNS)]);
  let found = log.find(filter, ROWS_AT_A_TIME);
  while (found.length > 0) {
    yield (await mapInSlices(found, lineOf)).join('');
    await pause();
    found = log.find(filter, ROWS_AT_A_TIME, found.at(-1)?.row);
  }
}

/** Writes every call that passes the filter, a few at a time. */
export function saveActivity(log: ActivityLog, filter: ActivityFilter, path: string): Promise<void> {
  return writeFile(path, textOf(log, filter));
}
