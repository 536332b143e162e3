/** What was left out for one reason. `names` holds the first few of `count`. */
export interface Skipped {
  reason: string;
  count: number;
  names: string[];
}

/** An import or an export of everything: the one that is running, or the last until it is dismissed. */
export interface Transfer {
  kind: 'import' | 'export';
  state: 'running' | 'done' | 'cancelled' | 'failed';
  /** From 0 to 1. */
  progress: number;
  chats: number;
  /** Chats that were here already, and have gained messages. */
  grown: number;
  unchanged: number;
  projects: number;
  /** Imported ones, which wait for the person's yes. */
  notes: number;
  /** The projects whose pins or folders wait for the person's yes. */
  awaiting: string[];
  skipped: Skipped[];
  failure?: string;
}
