export const REMEMBER_TOOL = 'trefoil_remember';
export const RECALL_TOOL = 'trefoil_recall';

export interface Note {
  id: string;
  text: string;
  at: number;
  /** Null for a note that every chat gets. */
  project: string | null;
  /** Only one that is `kept` is sent. One that is `waiting` was imported, and needs the person's yes. */
  state: 'kept' | 'forgotten' | 'waiting';
  /** The chat in which it was made, which may be gone. */
  chatId: string | null;
}

export interface NoteChange {
  id: string;
  action: 'kept' | 'forgotten';
}

/** An old chat or a document that Claude has read from. */
export type Recalled =
  | {
      kind: 'chat';
      chatId: string;
      title: string;
      entryId?: number;
      /** Which had it already. */ provider: string;
    }
  | { kind: 'document'; projectId: string; path: string; name: string; place: string; text: string };

export interface IndexStatus {
  files: number;
  /** Those that are new or changed, and have not been read yet. */
  left: number;
  isWorking: boolean;
  /** Files and folders that could not be read, or only in part. The list is cut at a few hundred. */
  problems: { name: string; reason: string }[];
  problemCount: number;
}

/** A CLAUDE.md or AGENTS.md at the top of one of a project's folders. */
export interface InstructionFile {
  path: string;
  text: string;
}
