import type { DiffLine } from '../content/content';

/** Why there is no copy of something. */
export type Unkept = 'large-file' | 'large-folder' | 'unreadable' | 'not-saved';

/** What is at a path. A `stamp` stays the same when a thing is only moved. */
export type FileState =
  | { kind: 'absent'; stamp?: undefined }
  | { kind: 'file'; stamp: string; mode: number; hash: string }
  | { kind: 'folder'; stamp: string; mode: number }
  | { kind: 'link'; stamp: string; target: string }
  | { kind: 'unkept'; stamp: string; why: Unkept };

export interface LineCounts {
  added: number;
  removed: number;
}

/** What a call did at one path, whose folders held no link at the time. A move is two of these. */
export interface FileChange {
  path: string;
  before: FileState;
  after: FileState;
  lines?: LineCounts;
  /** Trefoil closed during the call and looked only at its next launch, so something else may have done this. */
  unsure?: true;
  /** Changes that were undone together have the same time. */
  undoneAt?: number;
  displaced?: Displaced;
}

/** Other work that an undo or a redo overwrote. Going the other way brings it back. */
export interface Displaced {
  state: FileState;
  /** The call's own version that took its place. If the file holds anything else, going back asks. */
  by: FileState;
  /** The calls whose changes it held. */
  standing: string[];
}

export type Direction = 'undo' | 'redo';

/** What some calls together did to one file. */
export interface ChangedFile extends LineCounts {
  path: string;
  what: 'created' | 'edited' | 'deleted' | 'moved';
  movedFrom?: string;
  /** What to undo with it: its path, and those that moves join it to. */
  paths: string[];
  isFolder: boolean;
  undone: boolean;
  unsure: boolean;
  /** Why it cannot be undone. */
  obstacle?: string;
}

export interface ChangeSet {
  files: ChangedFile[];
  /** The calls that changed them, oldest first. */
  calls: (LineCounts & { id: string; title: string; paths: string[]; undone: boolean })[];
  /** The titles of tools that may have done things which no copy covers. */
  uncovered: string[];
}

/** A file that is no longer as the calls left it. */
export interface Conflict {
  path: string;
  reason: string;
  /** Sent back to agree to overwriting the file as it was shown, and no later version. */
  token: string;
  /** From what is there now to what would be. Absent unless both are text. */
  lines?: DiffLine[];
  /** The same, if the file's other changes are kept. Absent where they are in the same lines. */
  mergedLines?: DiffLine[];
}

/** What to do with conflicts: overwrite those that have these tokens, skip them all, or merge where that is possible and skip the rest. */
export type Settlement = string[] | 'skip' | 'merge';

export interface Refused {
  path: string;
  reason: string;
}

/** While there are `conflicts`, nothing has been touched. */
export interface Restored {
  conflicts: Conflict[];
  refused: Refused[];
}

/** Whose changes to undo or redo: all those of the calls, or only those at `paths`. */
export interface Selection {
  chatId: string;
  callIds: string[];
  direction: Direction;
  paths?: string[];
}

export const isUndone = ({ undoneAt }: FileChange): boolean => undoneAt !== undefined;

export const hasChangesToUndo = ({ changes = [] }: { changes?: FileChange[] }): boolean =>
  !changes.every(isUndone);
