import { Problem } from '#shared/base/failure';
import { formatBytes } from '#shared/text/format';
import { asNumber, asObject, asString, tryParseJson } from '#shared/json/json';
import { LIMITS } from '#shared/base/limits';
import { sha256 } from '../../../base/hash';
import { ARCHIVE, archiveRecord, type ImportRecord, skipped } from '../records';
import { jsonItems } from './json-items';
import { bytesOf, type Member, type Source } from './source';

/** The folder that holds the archive: the top of the zip, unless it has been unpacked and zipped again. */
export function archiveRoot({ isZip, members }: Source): string | undefined {
  const manifest = members.find(({ name }) => isZip && `/${name}`.endsWith(`/${ARCHIVE.manifest}`));
  return manifest?.name.slice(0, -ARCHIVE.manifest.length);
}

async function readFile(member: Member): Promise<Buffer | string> {
  if (member.size > LIMITS.importItemBytes)
    return `It is larger than ${formatBytes(LIMITS.importItemBytes)}.`;
  return bytesOf(member).catch(() => 'The file is damaged.');
}

/** Reads what Export everything wrote. */
export async function* archiveRecords(source: Source, root: string): AsyncGenerator<ImportRecord> {
  const byOwner = Map.groupBy(source.members, ({ name }) => name.slice(root.length).split('/', 2).join('/'));
  const [manifest] = byOwner.get(ARCHIVE.manifest) ?? [];
  const [lines] = byOwner.get(ARCHIVE.records) ?? [];
  const { format, version } = asObject(manifest && tryParseJson((await readFile(manifest)).toString()));
  if ((asNumber(version) ?? 0) > ARCHIVE.version)
    throw new Problem(`${source.name} was written by a newer Trefoil. Update Trefoil to import it.`);
  if (format !== ARCHIVE.format || !lines)
    throw new Problem(`${source.name} is not a whole Trefoil archive.`);

  /** Undefined between chats, and within one that is being passed over. */
  let title: string | undefined;
  for await (const line of jsonItems(source.name, lines.read(), LIMITS.importItemBytes)) {
    const raw = asObject(line && tryParseJson(line));
    const record = archiveRecord.safeParse(raw).data;
    if (!record) {
      if (raw.type === 'chat') title = undefined;
      const name = asString(raw.title) ?? asString(asObject(raw.setup).name) ?? title ?? source.name;
      yield skipped(name, 'Part of the archive is damaged.');
    } else if (record.type === 'project') {
      const folder = `projects/${encodeURIComponent(record.id)}`;
      for (const member of byOwner.get(folder) ?? []) {
        const path = member.name.slice(`${root}${folder}/`.length);
        const bytes = await readFile(member);
        yield typeof bytes === 'string'
          ? skipped(path, bytes)
          : { type: 'project-file', project: record.id, path, bytes };
      }
      yield record;
    } else if (record.type === 'note') {
      yield record;
    } else if (record.type === 'chat') {
      title = record.title;
      yield record;
      for (const member of byOwner.get(`blobs/${record.id}`) ?? []) {
        const bytes = await readFile(member);
        if (typeof bytes !== 'string' && member.name.endsWith(sha256(bytes))) yield { type: 'blob', bytes };
        else
          yield skipped(`A file in “${title}”`, typeof bytes === 'string' ? bytes : 'The file is damaged.');
      }
    } else if (title !== undefined) {
      if (record.type === 'end') title = undefined;
      yield record;
    }
  }
}
