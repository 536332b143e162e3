import type { JsonObject } from '../json/json';
import type { BundleFacts } from './bundles';
import type { SetupField } from './setup';
import type { OfferedSandbox, Sandbox } from './sandbox';

/** What a server claims about a tool. Absent means that it did not say. */
export interface ToolLabels {
  readOnly?: boolean;
  destructive?: boolean;
  openWorld?: boolean;
}

export interface ToolSummary {
  server: string;
  name: string;
  title?: string;
  description?: string;
  labels: ToolLabels;
  inputSchema: JsonObject;
  /** As the server gave them. `inputSchema` is adapted for a form. */
  declared: { input: unknown; output?: JsonObject };
  tokens: number;
  /** What had to be changed in its schema for the API. */
  repairs: string[];
  /** Why Claude is not offered this tool. */
  whyNotOffered?: string;
}

export interface PromptArgument {
  name: string;
  title?: string;
  description?: string;
  required: boolean;
}

export interface PromptSummary {
  server: string;
  name: string;
  title?: string;
  description?: string;
  arguments: PromptArgument[];
}

export interface ResourceSummary {
  kind: 'resource' | 'template';
  server: string;
  /** For a template, its RFC 6570 pattern. */
  uri: string;
  name: string;
  /** A resource can have both a name and a title. `name` is the one that it goes by, and this is the other. */
  otherName?: string;
  description?: string;
  mimeType?: string;
  size?: number;
  /** For a view, the addresses that it declares. */
  csp?: unknown;
  displayModes?: unknown;
}

export interface FileSummary {
  kind: 'file';
  path: string;
  /** Relative to its folder. */
  name: string;
  size?: number;
  /** For a file that was made in a chat. It has no path. */
  madeIn?: { chatId: string; title: string };
  /** For a whole chat, which is attached as a document. It has no path either. */
  chat?: { id: string; updatedAt: number };
}

/** Something that can be attached, with the positions in `label` that matched the query. */
export interface Suggestion {
  target: ResourceSummary | FileSummary;
  label: string;
  matches: number[];
}

export interface Suggestions {
  items: Suggestion[];
  total: number;
  notes: string[];
  /** The files are those of an earlier scan, so it is worth asking again soon. */
  isRescanning?: boolean;
}

export type ServerStatus =
  | { state: 'off' }
  | { state: 'starting'; since: number; progress?: string }
  | { state: 'ready'; protocol: string; transport: string }
  /** For a variable, a secret or a sign-in. `inputs` are the values that the person can type in. */
  | { state: 'waiting'; reason: string; inputs: string[] }
  /** `inputs` are the secrets that it refused, which the person can type again. */
  | { state: 'failed'; reason: string; detail?: string; retryAt?: number; inputs?: string[] };

export type SignInState =
  | { state: 'signed-in' }
  /** `isBack` says that the browser's part is over, and the provider has yet to give the tokens. */
  | { state: 'in-browser'; isBack: boolean }
  /** `moreAccess` names the scopes, when the person is signed in but not with those. */
  | { state: 'needed'; moreAccess?: string; failure?: string; lacksPkce?: boolean; notRevoked?: boolean };

/** What a server says about itself. Like a tool's labels, it is only a claim. */
export interface ServerClaims {
  name?: string;
  title?: string;
  version?: string;
  description?: string;
  /** Changes when its icons do. Absent if it names none. */
  iconsId?: string;
}

export interface ServerSummary {
  name: string;
  /** Changes whenever its entry does, so that a draft can tell that it is stale. */
  revision: number;
  isBundle: boolean;
  /** The command line or address, as the person wrote it. */
  launch: string;
  status: ServerStatus;
  claims?: ServerClaims;
  counts: { tools: number; resources: number; prompts: number; skills: number };
  /** Lists that failed or were cut short, and items that were skipped. */
  notes: string[];
  roots: string[];
  /** For a local server: whether it restarts when its source changes, and where that is, if it can be told. */
  watch?: { isOn: boolean; folder?: string };
  /** For a local server: its limits if it has any, and the hosts that they kept it from. */
  sandbox?: {
    limits?: Sandbox;
    blocked: string[];
    /** How it came to have none: it was switched off, or an edit of mcp.json took it out. */
    ended?: 'switched-off' | 'removed';
  };
  silenced: boolean;
  signIn?: SignInState;
  /** Its `${input:…}` values, each with what the file says about it. */
  inputs: Record<string, string>;
}

export interface ServersState {
  servers: ServerSummary[];
  prompts: PromptSummary[];
  hasSample: boolean;
  /** What is wrong with mcp.json. */
  problem?: string;
}

export interface LogLine {
  id: number;
  time: number;
  kind: 'sent' | 'received' | 'stderr' | 'stdout' | 'status';
  text: string;
  isRequest?: boolean;
  /** For an answer: the id of its request's line, and how that ended. */
  answers?: { line: number; ms: number; failed: boolean };
}

export const OTHER_CLIENTS = ['Claude Desktop', 'Claude Code', 'VS Code', 'Cursor'] as const;
export type OtherClient = (typeof OTHER_CLIENTS)[number];

/** One value of an entry, with `${input:…}` in place of any secret. */
export interface EditableValue {
  id: string;
  label: string;
  text: string;
}

/** A pasted or imported server, as it is shown before its first use. */
export interface ProposedServer {
  name: string;
  runsLocally: boolean;
  launch: string;
  /** Its environment or its headers, and the like. */
  settings: [string, string][];
  /** Environment variables whose values it would be given. */
  variables: string[];
  /** The names of the secrets that go to the keychain. */
  secrets: string[];
  fields: SetupField[];
  values: EditableValue[];
  sandbox?: OfferedSandbox;
  /** The server that it replaces has a sandbox. */
  wasSandboxed?: boolean;
  warnings: string[];
  problem?: string;
  duplicate?: boolean;
  bundle?: BundleFacts;
}

export interface Proposal {
  id: string;
  /** The server that is being edited. */
  replacing?: string;
  servers: ProposedServer[];
}

export type CompletionRef = { type: 'ref/prompt'; name: string } | { type: 'ref/resource'; uri: string };
