import { createReadStream, createWriteStream, existsSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { isAbsolute, join, relative, sep } from 'node:path';
import { PassThrough, Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { globby } from 'globby';
import { ZipFile } from 'yazl';
import { stringifyJson } from '#shared/json/exact-json';
import { canonicalJson } from '#shared/json/json';
import type { Pin } from '#shared/chat/projects';
import { CannotSave } from '../../../store/sqlite/faults';
import type { WholeChat } from '../../../store/whole-chats';
import { ARCHIVE, type ArchiveRecord, travellingOptions } from '../records';
import type { TransferRun } from './run';

/** From a name in the zip to a path on the disk. */
type Files = Map<string, string>;

/** The records come first, and the files that they name take the rest of the progress bar. */
const RECORDS_SHARE = 0.7;

async function* projectRecords(
  { store, projectChats, report }: TransferRun,
  files: Files,
): AsyncGenerator<ArchiveRecord> {
  for (const { id, ...setup } of store.projects.list()) {
    const folder = projectChats.folderOf(id);
    for (const path of await globby('**', { cwd: folder, dot: true, followSymbolicLinks: false }))
      files.set(`projects/${encodeURIComponent(id)}/${path}`, join(folder, path));
    const portable = (pin: Pin): Pin =>
      pin.kind === 'file' && isAbsolute(pin.path) && pin.path.startsWith(folder + sep)
        ? { ...pin, path: relative(folder, pin.path).replaceAll(sep, '/') }
        : pin;
    yield { type: 'project', id, setup: { ...setup, pinned: setup.pinned.map(portable) } };
    report.projects++;
  }
}

function* chatRecords(
  { store, report }: TransferRun,
  chat: WholeChat,
  files: Files,
): Generator<ArchiveRecord> {
  const { whole, unsent, blobs, calls, projects } = store;
  const { project, ...row } = chat;
  // What a project pins waits in its blank chat, and is read afresh there.
  const pinned = chat.leaf === null ? (projects.find(project)?.pinned ?? []) : [];
  const pins = new Set(pinned.map((pin) => canonicalJson(pin)));
  const chips = unsent.chips(chat.id).filter(({ source }) => !pins.has(canonicalJson(source)));
  const draft = unsent.text(chat.id);
  if (chat.leaf === null && draft === '' && chips.length === 0) return;
  const tree = whole.tree(chat.id);
  const uses = store.spending.total('chat_id', chat.id);
  yield { type: 'chat', ...row, options: travellingOptions.parse({ ...chat.options, project, uses }) };
  if (chat.leaf !== null || chips.length > 0)
    for (const blob of blobs.list(chat.id)) files.set(`blobs/${blob}`, blobs.path(blob));
  for (const { id, parent, at, body } of tree) {
    // The copies stay here, so the archive must not claim an undo.
    const own = calls.between(chat.id, id, id).map((call) => ({ ...call, changes: undefined }));
    yield { type: 'entry', id, parent, at, body, calls: own };
  }
  yield { type: 'end', draft, chips, links: whole.links(chat.id), tables: store.filesOf(chat.id).tables() };
  if (chat.leaf !== null) report.chats++;
}

async function* lines(run: TransferRun, files: Files): AsyncGenerator<string> {
  const { store, report } = run;
  for await (const record of projectRecords(run, files)) yield `${stringifyJson(record)}\n`;
  for (const { state, ...note } of store.notes.list())
    if (state !== 'forgotten') yield `${stringifyJson({ type: 'note', ...note })}\n`;
  const ids = store.whole.ids();
  for (const [position, id] of ids.entries()) {
    report.progress = (RECORDS_SHARE * position) / ids.length;
    const chat = store.whole.find(id);
    if (typeof chat === 'object')
      for (const record of chatRecords(run, chat, files)) yield `${stringifyJson(record)}\n`;
  }
}

/** Each row is read only when the file can take it. The archive gets its name once it is whole. */
export async function writeArchive(run: TransferRun, path: string): Promise<void> {
  const zip = new ZipFile();
  const output = zip.outputStream.pipe(new PassThrough());
  const fail = (error: Error): void => void output.destroy(error);
  let reading: Readable | undefined;
  const add = (name: string, open: () => Readable): void =>
    zip.addReadStreamLazy(name, { compressionLevel: 1 }, (give) =>
      give(null, (reading = open().on('error', fail))),
    );
  const files: Files = new Map();
  const addFiles = (): void => {
    for (const [name, source] of files)
      add(name, () => {
        run.report.progress += (1 - RECORDS_SHARE) / files.size;
        // Its chat may have been deleted meanwhile.
        return existsSync(source) ? createReadStream(source) : Readable.from([]);
      });
    zip.end();
  };
  zip.on('error', fail);
  const { format, version } = ARCHIVE;
  zip.addBuffer(Buffer.from(stringifyJson({ format, version })), ARCHIVE.manifest);
  add(ARCHIVE.records, () => Readable.from(lines(run, files), { objectMode: false }).on('end', addFiles));

  const partial = `${path}.partial`;
  try {
    await pipeline(output, createWriteStream(partial, { mode: 0o600, flush: true }), { signal: run.signal });
    await rename(partial, path);
  } catch (error) {
    reading?.destroy();
    await rm(partial, { force: true });
    throw new CannotSave(path, error);
  }
}
