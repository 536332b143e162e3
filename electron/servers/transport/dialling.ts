import type { Client } from '@modelcontextprotocol/client';
import type { Emitter } from '#shared/base/emitter';
import type { ProcessGroups } from '../../base/process-groups';
import type { NoteShelf } from '../../sample/notes';
import type { Remembered } from '../../store/remembered';
import type { ServerConfig } from '../config/server-config';
import type { ServerLog } from '../log';
import type { Authorization, AuthorizationServices } from '../oauth/authorization';
import type { Sandboxes } from '../sandbox/sandboxes';
import type { StartNode } from './own-node';

/**
 * How a connection opens. `probe` asks whether the server speaks protocol 2026-07-28, and after a short silence
 * falls back to `initialize`. `patient` asks the same and waits without limit. `legacy` sends `initialize` at once.
 */
export type Greeting = 'probe' | 'patient' | 'legacy';

export interface Dialling extends AuthorizationServices {
  env: () => Promise<NodeJS.ProcessEnv>;
  processGroups: ProcessGroups;
  sandboxes: Sandboxes;
  startNode: StartNode;
  /** The greeting that worked for each local server, so that a second launch or a slow probe is needed only once. */
  greetings: Remembered<Greeting>;
  sampleNotes: NoteShelf;
}

export interface Attempt {
  config: ServerConfig;
  log: ServerLog;
  /** Holds the server's sign-in from one launch to the next. */
  keeper: { authorization?: Authorization; changed: Emitter };
  signal: AbortSignal;
  onProgress: (line: string) => void;
  /** Sets handlers before anything is sent, since a server may ask at once. */
  prepare: (client: Client) => void;
}
