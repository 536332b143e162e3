import type { BlobId, Carrier, MediaBlock, Part } from '../content/content';
import type { JsonObject } from '../json/json';
import type { ToolLabels } from '../servers/servers';
import type { PermissionMode } from '../settings/settings';
import type { NoteChange, Recalled } from './memory';
import type { Stranger } from './addresses';
import type { FileChange } from './changes';
import type { FileVersion } from './files';

export type Approver =
  | { by: 'person' }
  | { by: 'rule'; rule: string }
  /** Without `allowance`, the whole server was allowed. */
  | { by: 'chat'; allowance?: string }
  | { by: 'view' }
  | { by: 'script' }
  | { by: 'mode'; mode: PermissionMode }
  | { by: 'built-in' };

export interface Confirmation {
  allowed: boolean;
  approver: Approver;
}

export interface Progress {
  progress?: number;
  total?: number;
  message?: string;
}

/** What stood in a call's way, which only the person can remove. */
export type Barrier =
  | { kind: 'sign-in' }
  | { kind: 'host'; host: string }
  /** `opens` is what the sandbox would have to list. It is absent where nothing narrow would do. */
  | { kind: 'path'; path: string; access: 'read' | 'write'; opens?: string };

export interface Outcome extends Carrier {
  isError: boolean;
  parts: Part[];
  tokens: number;
  /** The size before the output limit was applied. */
  fullTokens: number;
  warnings: string[];
  /** The server's answer, as JSON. */
  raw?: BlobId;
  /** What the output limit kept from Claude. */
  overflow?: { text?: BlobId; media: MediaBlock[] };
  /** The tools that a search has made available to Claude. */
  loaded?: string[];
  barriers?: Barrier[];
  note?: NoteChange;
  recalled?: Recalled[];
  /** The version of one of the chat's files that it made. */
  file?: Pick<FileVersion, 'name' | 'version' | 'number' | 'size'>;
}

/** That a server asked the person something during a call, and what they did. It never holds their answers. */
export interface Asked {
  kind: 'form' | 'page' | 'sampling';
  outcome: 'answered' | 'declined' | 'cancelled';
  /** The host of a page. */
  host?: string;
  byHook?: boolean;
}

/** How the calls that a script made of one tool have ended. */
export interface Tally extends Pick<Call, 'server' | 'tool' | 'title' | 'labels'> {
  ended: Partial<Record<Call['state'], number>>;
}

/** What a call's children have done so far. There may be thousands, so the window gets this in their place. */
export interface ChildSummary {
  tallies: Tally[];
  /** The latest version of each file that they wrote. */
  files: NonNullable<Outcome['file']>[];
  /** How many were asked for, and are still too far back in the line to have a record. */
  unbegun: number;
  /** How many of them changed files on the disk. */
  changing: number;
  /** The ids of the first few that the person should see without looking for them. */
  notable: string[];
}

export type OpenCallState = 'queued' | 'asking' | 'running';
export type EndedCallState = 'done' | 'failed' | 'denied' | 'cancelled' | 'never-ran' | 'unknown';

export interface Call {
  id: string;
  chatId: string;
  entryId: number;
  /** Only the model's own calls enter its history. */
  origin: 'model' | 'person' | 'view';
  /** The call that made this one, or whose view did. */
  parent?: string;
  /** The resource that shows this call as an interactive view. */
  view?: string;
  /** Absent for Trefoil's own tools, and for a name that no server has. */
  server?: string;
  tool: string;
  title?: string;
  /** What the tool said of itself when it ran. */
  labels?: ToolLabels;
  /** For an imported call, the id that Claude was told when its result was cut. */
  formerId?: string;
  arguments: JsonObject;
  edited?: boolean;
  /** What the person wrote as they allowed it. */
  note?: string;
  state: OpenCallState | EndedCallState;
  /** Who allowed the call, or who denied it. */
  approver?: Approver;
  startedAt?: number;
  endedAt?: number;
  progress?: Progress;
  outcome?: Outcome;
  strangers?: Stranger[];
  asked?: Asked[];
  changes?: FileChange[];
  children?: ChildSummary;
}

export function callId(entryId: number, position: number): string {
  return `${entryId}-${position}`;
}

export function isOpen(call: Call): boolean {
  return call.state === 'queued' || call.state === 'asking' || call.state === 'running';
}

/** A script made it. Its result goes to the script, and not to Claude. */
export const isScripted = ({ origin, parent }: Call): boolean => origin === 'model' && parent !== undefined;

/** It may have sent something to an address that the person neither gave nor saw. */
export const ranWithStrangers = ({ strangers, approver, labels, startedAt }: Call): boolean =>
  strangers !== undefined &&
  startedAt !== undefined &&
  approver?.by !== 'person' &&
  approver?.by !== 'built-in' &&
  labels?.openWorld !== false;

/** Its server asked something and got no answer, so it may not have done its work even though it finished. */
export const wasRefused = ({ asked = [] }: Call): boolean =>
  asked.some(({ outcome }) => outcome !== 'answered');

/** The versions that a call or its children made. */
export const filesOf = ({ outcome, children }: Call): ChildSummary['files'] =>
  outcome?.file ? [outcome.file] : (children?.files ?? []);
