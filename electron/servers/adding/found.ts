import type { SetupField } from '#shared/servers/setup';

/** A server, as it was read from a paste, a file or another client. */
export interface Found {
  /** Absent when the pasted text does not name the server. */
  name?: string;
  config: unknown;
  /** What the config's `${input:…}` stand for, where its source says. */
  fields?: SetupField[];
  /** What could not be carried over from another client. */
  notes?: string[];
}
