import type { InputPrice } from '../model/spending';
import type { Attachment, Carrier, ChipSummary, Part } from '../content/content';
import type { Remedy } from '../base/failure';
import type { JsonObject } from '../json/json';
import type { ChatModel } from '../model/providers';
import type { Effort, PermissionMode } from '../settings/settings';
import type { ModelUse, ReplyUsage } from '../model/spending';
import type { SkillSummary } from './skills';
import type { Feature } from './features';
import type { Call } from './calls';
import type { FileWritten } from './files';
import type { Citation, WebChoice, WebStep } from './web';

export interface ChatSummary {
  project: string | null;
  /** In the background, and it has not been opened since. */
  failed: boolean;
  id: string;
  title: string;
  updatedAt: number;
  pinned: boolean;
  isOutOfMemory?: boolean;
}

/** A message that a search found. */
export interface Found {
  chatId: string;
  title: string;
  entryId: number;
  at: number;
  snippet: string;
  /** The positions in `snippet` that matched. */
  matches: number[];
}

/** Some of a chat's text that can be found: a message, or one segment of a reply. */
export interface Passage {
  entryId: number;
  segment?: number;
  text: string;
  isMarkdown?: boolean;
}

export interface Passages {
  /** The entry that they start at, or 0 for the start of the chat. */
  from: number;
  passages: Passage[];
  next?: number;
}

export interface GrowingCall {
  tool: string;
  chars: number;
  /** Set while the call is writing one of the chat's files. */
  file?: { name: string; text: string };
}

/** What a chat is doing. A chat that is idle has none. */
export interface Activity {
  step:
    | { kind: 'preparing' }
    | { kind: 'waiting-for-servers'; servers: string[] }
    /** `quietSince` is set once nothing has arrived for a while. */
    | { kind: 'replying'; quietSince?: number; writing?: GrowingCall }
    | { kind: 'loading-model' }
    | { kind: 'retrying'; reason: string; at: number }
    /** The storage refuses something that must not be lost. Stop does not end this wait. */
    | { kind: 'saving'; reason: string; stopped: boolean }
    | { kind: 'running-tools' }
    | { kind: 'compacting' };
  /** Messages that are not in the conversation yet. */
  pending: string[];
}

export interface UserMessage {
  kind: 'user';
  text: string;
  attachments: Attachment[];
}

export interface PromptMessage extends Carrier {
  role: 'user' | 'assistant';
  parts: Part[];
}

export interface PromptExpansion {
  kind: 'prompt';
  server: string;
  name: string;
  arguments: Record<string, string>;
  messages: PromptMessage[];
  tokens: number;
  /** For a skill: its parts that will not run. */
  limits?: string[];
}

/** For the person only; Claude never sees it. */
export interface Notice {
  kind: 'notice';
  tone: 'info' | 'error';
  text: string;
  remedies: Remedy[];
  /** Set when what failed was `/compact`, to the words that followed it, so that Retry summarises again. */
  summaryWishes?: string;
  /** The model that the remedy `model` tries. */
  otherModel?: Pick<ChatModel, 'provider' | 'id' | 'name'>;
  /** The model declined this turn, which is left out of requests once another begins. */
  isDeclined?: true;
  /** It stands for entries that damage destroyed. This alone is something that Claude is told. */
  isGap?: true;
}

/** Stands in, for Claude, for everything before it. */
export interface Summary {
  kind: 'summary';
  text: string;
  /** The person's messages from this entry on had no reply yet, and stay as they are. */
  keepFrom?: number;
  /** The keys of the loaded skills whose text stays too. */
  keptSkills?: string[];
}

export interface Prose {
  type: 'text' | 'thinking';
  text: string;
  citations?: Citation[];
}

export type Segment = Prose | WebStep | { type: 'call'; id: string };

export interface Reply {
  kind: 'reply';
  segments: Segment[];
  usage?: ReplyUsage;
  /** The same, by model. */
  uses?: ModelUse[];
  /** The model's name, unless it is Claude. */
  speaker?: string;
  /** A tool that the person ran, rather than anything that Claude said. */
  byHand?: boolean;
}

/** `at` is when it was written. An item that is sent as it is added has none. */
export type Item = { id: number; at?: number } & (
  UserMessage | PromptExpansion | Notice | Summary | Reply | FileWritten
);

/** Where the conversation could have gone another way: the entry that it went on with, and all that it could have. */
export interface Fork {
  taken: number;
  branches: number[];
}

export interface Page {
  items: Item[];
  calls: Call[];
  forks: Fork[];
  /** The entries to read on from, where there are more. */
  before?: number;
  after?: number;
}

/** Something that runs without asking in this chat alone. */
export interface AllowanceSummary {
  id: string;
  label: string;
}

/** A tool or a prompt, with the values that the person gave in its form. */
export type Run = { server: string; name: string } & (
  { kind: 'tool'; arguments: JsonObject } | { kind: 'prompt'; arguments: Record<string, string> }
);

/** One that came back from the queue. */
export type ReturnedRun = Run & { id: string };

export interface OpenChat {
  id: string;
  project?: string;
  title: string;
  model: ChatModel;
  effort?: Effort;
  mode: PermissionMode;
  /** Absent where the provider or the model has no web tools. */
  web?: WebChoice;
  chips: ChipSummary[];
  /** Attachments, sent or not, whose source has changed since it was read. */
  changed: string[];
  allowances: AllowanceSummary[];
  returnedRuns: ReturnedRun[];
  /** The ids of notes that were kept on its other branches. */
  notesElsewhere: string[];
  /** Those that the person can pick. */
  skills: SkillSummary[];
}

export interface ChatSnapshot extends Page {
  chatId: string;
  draft: string;
  streaming: Segment[];
  /** The entry to show, instead of the end. */
  focus?: number;
}

export interface Cost {
  name: string;
  tokens: number;
}

export interface ToolCost extends Cost {
  on: boolean;
  /** It costs nothing until Claude asks for it. */
  deferred?: boolean;
}

/** What the next request will hold, in estimated tokens. */
export interface ContextCost {
  /** What a newly chosen model will not get of the chat's earlier files. */
  lostInHandover?: string;
  /** Absent if the model has no known price. */
  price?: InputPrice;
  window: number;
  total: number;
  servers: (ToolCost & { tools: ToolCost[] })[];
  tools: number;
  /** Empty for a model that takes no tools. */
  features: { feature: Feature; on: boolean; tokens: number }[];
  /** The share of `tools` that is Trefoil's own. */
  builtIn: number;
  /** What loading tools on demand keeps out of the request. */
  deferred: number;
  resources: Cost[];
  prompts: Cost[];
  /** What each skill's line costs, and its text once that is loaded. */
  skills: (ToolCost & { key: string; loaded: number })[];
  messages: number;
}
