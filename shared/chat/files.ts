import type { BinaryPart, BlobId } from '../content/content';

export const FILE_TOOL = 'trefoil_file';

/** A version of a file, as the conversation's tree holds it. That is how a version belongs to its branch. */
export interface FileWritten {
  kind: 'file';
  /** Unlike the entry's own id, it stays the same when the chat is imported elsewhere. */
  version: string;
  name: string;
  blob: BlobId;
  size: number;
  by: 'model' | 'person' | 'import';
  /** It counts from 1, among the versions of this name. */
  number: number;
  /** Absent for a text file. */
  binary?: BinaryPart;
  /** The names of the tables that it holds. */
  tables?: string[];
}

export interface FileVersion extends Pick<FileWritten, 'version' | 'name' | 'size' | 'number'> {
  by: FileWritten['by'] | 'attachment';
  isText: boolean;
  /** The number of the version to compare it with, or 0. One reply's revisions all have the same. */
  revises: number;
}

export interface ChatFile {
  name: string;
  /** Oldest first. */
  versions: FileVersion[];
}

/** `text` is a text file's own, or what could be read of a document. */
export interface FileContent {
  version: string;
  text?: string;
  binary?: BinaryPart;
}

export interface SavedEdit {
  version: string;
  /** What became of a change that Claude made meanwhile. */
  note?: string;
}

export const extensionOf = (name: string): string =>
  /\.(vl\.json|[a-z\d]{1,12})$/i.exec(name)?.[1]?.toLowerCase() ?? '';

/** Documents and pictures. A page, an SVG, a CSV file and a format that holds macros could all run something. */
export const mayOpenOutside = (name: string): boolean =>
  /^(pdf|docx|xlsx|pptx|txt|md|png|jpe?g|gif|webp)$/.test(extensionOf(name));
