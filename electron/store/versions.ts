import { randomUUID } from 'node:crypto';
import { Problem } from '#shared/base/failure';
import { LIMITS } from '#shared/base/limits';
import type { FileVersion, FileWritten } from '#shared/chat/files';
import type { Attachment, BinaryPart, BlobId, TextPart } from '#shared/content/content';
import { formatNumber } from '#shared/text/format';
import type { Blobs } from './blobs';
import type { Entries } from './entries/entries';
import type { Path } from './entries/entry';

/** A version, with where it stands in the chat and where its content is. */
export interface StoredVersion extends FileVersion {
  entryId: number;
  content: Pick<TextPart, 'kind' | 'text' | 'blob'> | BinaryPart;
  /** Its bytes, where they are not those of `content`. */
  original?: BlobId;
  tables?: string[];
}

/** Only what is one piece of content, and meant for Claude too, is a file. */
function contentOf({ source, parts: [part, other] }: Attachment): TextPart | BinaryPart | undefined {
  if (!part || other || part.onlyShown || source.kind === 'result' || source.kind === 'view')
    return undefined;
  return part.kind === 'data' || part.kind === 'link' ? undefined : part;
}

/** The files of one branch by name, each with its versions, oldest first. */
function filesOn(path: Path): Map<string, StoredVersion[]> {
  const files = new Map<string, StoredVersion[]>();
  let turnStart = 0;
  const add = (version: Omit<StoredVersion, 'number' | 'isText' | 'revises'>): void => {
    const versions = files.get(version.name) ?? [];
    const last = versions.at(-1);
    const goesOn = version.by === 'model' && last?.by === 'model' && last.entryId > turnStart;
    const revises = (goesOn && last.revises) || versions.length;
    versions.push({
      ...version,
      number: versions.length + 1,
      revises,
      isText: version.content.kind === 'text',
    });
    files.set(version.name, versions);
  };
  for (const entry of path) {
    if (entry.kind === 'user' || entry.kind === 'prompt') turnStart = entry.id;
    if (entry.kind === 'file') {
      const { id: entryId, version, name, size, by, blob, binary, tables } = entry;
      add({ entryId, version, name, size, by, tables, content: binary ?? { kind: 'text', text: '', blob } });
    }
    for (const attachment of entry.kind === 'user' ? entry.attachments : []) {
      const content = contentOf(attachment);
      if (!content) continue;
      const size = content.kind === 'text' ? content.length : content.size;
      add({
        entryId: entry.id,
        version: attachment.id,
        name: attachment.name,
        size,
        by: 'attachment',
        content,
        original: attachment.original ?? attachment.undecoded,
        tables: attachment.tables,
      });
    }
  }
  return files;
}

/** The versions of one chat's files, on its active branch. */
export class Versions {
  constructor(
    private readonly chatId: string,
    private readonly entries: Entries,
    private readonly blobs: Blobs,
  ) {}

  get all(): Map<string, StoredVersion[]> {
    return filesOn(this.entries.path(this.chatId));
  }

  latest(name: string): StoredVersion | undefined {
    return this.all.get(name)?.at(-1);
  }

  get(version: string): StoredVersion {
    const found = [...this.all.values()].flat().find((one) => one.version === version);
    if (!found) throw new Problem('That version is not in this branch of the chat.');
    return found;
  }

  /** The latest version of the file that a table was read from, if that has other content by now. */
  replacing({ name, blob }: { name: string; blob: BlobId }): StoredVersion | undefined {
    const holdsIt = (one?: StoredVersion): boolean =>
      one?.content.blob === blob || one?.tables?.includes(name) === true;
    const files = [...this.all.values()].filter((versions) => versions.some(holdsIt));
    return files.some((versions) => holdsIt(versions.at(-1))) ? undefined : files[0]?.at(-1);
  }

  /** A text file's own text, or what could be read of a document. */
  text({ content }: StoredVersion): string | undefined {
    const part = content.kind === 'text' ? content : content.read;
    return part?.blob ? this.blobs.text(part.blob) : part?.text;
  }

  bytes({ content, original }: StoredVersion): Buffer {
    if (original) return this.blobs.read(original);
    return content.kind === 'text' && !content.blob
      ? Buffer.from(content.text)
      : this.blobs.read(content.blob ?? '');
  }

  /** It does not wait for anything, so nobody can change the file between a look at it and this. */
  add(name: string, text: string, by: FileWritten['by']): FileWritten {
    if (text.length > LIMITS.textFileChars)
      throw new Problem(
        `A text file can have at most ${formatNumber(LIMITS.textFileChars)} characters, so nothing was saved.`,
      );
    const bytes = Buffer.from(text);
    return this.addStored({ name, by, size: bytes.length, blob: this.blobs.putNow(this.chatId, bytes) });
  }

  /** Makes an earlier version the latest again. */
  addAgain(old: StoredVersion): FileWritten {
    const { name, content, tables } = old;
    const bytes = content.kind === 'text' ? Buffer.from(this.text(old) ?? '') : this.bytes(old);
    const blob = this.blobs.putNow(this.chatId, bytes);
    const binary = content.kind === 'text' ? undefined : content;
    return this.addStored({ name, by: 'person', size: bytes.length, blob, binary, tables });
  }

  addStored(file: Omit<FileWritten, 'kind' | 'version' | 'number'>): FileWritten {
    const { all } = this;
    if (!all.has(file.name) && all.size >= LIMITS.filesPerChat)
      throw new Problem(
        `A chat can have at most ${formatNumber(LIMITS.filesPerChat)} files, so nothing was saved.`,
      );
    const number = (all.get(file.name)?.length ?? 0) + 1;
    return this.entries.append(this.chatId, { kind: 'file', version: randomUUID(), ...file, number });
  }
}
