import { stringifyJson } from '#shared/json/exact-json';
import { messageOf, Problem } from '#shared/base/failure';
import { formatBytes } from '#shared/text/format';
import { LIMITS } from '#shared/base/limits';
import { serveJobs } from '../../../base/workers/serve';
import { sum } from '../../../content/tokens';
import { claudeRecords, isClaudeData } from '../claude-ai/files';
import { type ImportRecord, skipped } from '../records';
import { archiveRecords, archiveRoot } from './own-archive';
import { type Member, notAnExport, openSource, type Source } from './source';

/** A record crosses to main as text, because copying between threads would lose an exact number. */
export interface Packed {
  json: string;
  bytes?: Uint8Array;
}

export interface Batch {
  records: Packed[];
  progress: number;
  isLast: boolean;
  /** Why the reading stopped after these records. */
  failure?: string;
}

const BATCH_BYTES = 500_000;
/** JSON writes a surrogate as an escape only when its other half is missing, and the API refuses such a one. */
const ESCAPES = /\\(?:(ud[89a-f]..)|.)/g;

let records: AsyncGenerator<ImportRecord> | undefined;
let [bytesRead, bytesInAll] = [0, 0];

function counted(member: Member): Member {
  async function* read(): AsyncGenerator<Buffer> {
    for await (const chunk of member.read()) {
      bytesRead += chunk.length;
      yield chunk;
    }
  }
  return { ...member, read };
}

const isExport = (source: Source): boolean =>
  !source.isZip || archiveRoot(source) !== undefined || source.members.some(isClaudeData);

async function* recordsIn(paths: string[]): AsyncGenerator<ImportRecord> {
  const sources: Source[] = [];
  try {
    for (const path of paths) sources.push(await openSource(path));
    if (sources[0] && !sources.some(isExport)) throw notAnExport(sources[0]);
    bytesInAll = sum(sources.flatMap(({ members }) => members.map(({ size }) => size)));
    if (bytesInAll > LIMITS.importBytes)
      throw new Problem(
        `That is ${formatBytes(bytesInAll)} unpacked, and the limit is ${formatBytes(LIMITS.importBytes)}.`,
      );
    const others: Source[] = [];
    for (const source of sources.map((one) => ({ ...one, members: one.members.map(counted) }))) {
      const root = archiveRoot(source);
      if (root !== undefined) yield* archiveRecords(source, root);
      else if (isExport(source)) others.push(source);
      else yield skipped(source.name, 'It holds no chats or projects.');
    }
    if (others.length > 0) yield* claudeRecords(others);
  } finally {
    for (const source of sources) source.close();
  }
}

function pack(record: ImportRecord): Packed {
  // A small Buffer is a view of a shared pool, all of which would be copied.
  const bytes = 'bytes' in record ? new Uint8Array(record.bytes) : undefined;
  const json = stringifyJson({ ...record, bytes: undefined });
  const mend = (escape: string, half?: string): string => (half ? '\ufffd' : escape);
  return { json: json.includes('\\ud') ? json.replace(ESCAPES, mend) : json, bytes };
}

const jobs = {
  async next(paths: string[]): Promise<Batch> {
    records ??= recordsIn(paths);
    const batch: Batch = { records: [], progress: 0, isLast: true };
    try {
      for (let size = 0; batch.isLast;) {
        const next = await records.next();
        if (next.done) break;
        const packed = pack(next.value);
        batch.records.push(packed);
        size += packed.json.length + (packed.bytes?.length ?? 0);
        batch.isLast = size < BATCH_BYTES;
      }
    } catch (error) {
      batch.failure = messageOf(error);
    }
    return { ...batch, progress: bytesRead / (bytesInAll || 1) };
  },
};

export type ReaderJobs = typeof jobs;
serveJobs(jobs);
