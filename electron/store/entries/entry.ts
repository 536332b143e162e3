import type {
  BetaContentBlockParam,
  BetaWebFetchTool20250910,
  BetaWebSearchTool20250305,
} from '@anthropic-ai/sdk/resources/beta/messages/messages';
import type { LoadedSkill } from '#shared/chat/skills';
import type { Notice, PromptExpansion, Summary, UserMessage } from '#shared/chat/chat';
import type { FileWritten } from '#shared/chat/files';
import type { BlobId, Carrier } from '#shared/content/content';
import type { JsonObject } from '#shared/json/json';
import type { ModelUse, Usage } from '#shared/model/spending';
import type { Source } from '#shared/chat/web';
import type { WebCall } from './web-blocks';

/** A tool as the API takes it. */
export interface ApiTool {
  name: string;
  description: string;
  input_schema: JsonObject & { type: 'object' };
}

export type WebToolDefinition = BetaWebSearchTool20250305 | BetaWebFetchTool20250910;

/** What earlier replies hold that is needed to show this one. */
export interface WebBefore {
  /** Those whose results were still to come. */
  calls: WebCall[];
  /** Those that were fetched, and may be cited. */
  pages: Source[];
}

export interface ServerInstructions {
  server: string;
  text: string;
}

/** The facts of the moment that Claude has been given. */
export interface Situation {
  at: number;
  zone: string;
  locale: string;
  system: string;
  /** A phrase for each server that cannot be used. */
  down: string[];
  /** A phrase for each server that has a sandbox. */
  sandboxes?: string[];
}

/** The head of every later request. A second one is a rebuild, which replaces the first. */
export interface Setup {
  kind: 'setup';
  system: string;
  tools: ApiTool[];
  web?: WebToolDefinition[];
  instructions: ServerInstructions[];
  /** The person's own instructions, which follow `system`. */
  custom?: string;
  /** The notes that follow `custom`. Their text is not kept here, so that deleting a note can erase it. */
  notes?: { id: string; hash: string }[];
  /** The calls whose input and result are no longer sent, since they hold a note or a chat that is now out of reach. */
  withheld?: string[];
  /** The ids of the chat's attachments that its project pins. */
  pinned?: string[];
  situation?: Situation;
  /** The words in which Claude is told of `situation`. They follow the pinned files, so that chats share all before them. */
  news?: string;
}

export interface ToolChange {
  kind: 'tool-change';
  added: ApiTool[];
  removed: string[];
}

/** What changed after the conversation began: a server's instructions, or the situation. */
export interface LateInstructions {
  kind: 'instructions';
  instructions: ServerInstructions[];
  situation?: Situation;
  /** The words in which Claude was told of `situation`, or of undos. */
  news?: string;
  /** `news` tells of the chat's files, and of every edit to them so far. */
  tellsOfFiles?: true;
  /** The time of the latest undo that `news` tells of. */
  undosUpTo?: number;
  /** The same, for changes to notes. */
  notesUpTo?: number;
}

export interface AssistantMessage {
  kind: 'assistant';
  /** Absent for the default provider. */
  provider?: string;
  /** The model's name, unless it is Claude. */
  speaker?: string;
  model: string;
  blocks: BetaContentBlockParam[];
  webBefore?: WebBefore;
  stopReason: string;
  usage?: Usage;
  /** With that of the requests before it in the same turn, by model, since that can change during a turn. */
  turnUses?: ModelUse[];
  /** What the request was expected to cost, for correcting later estimates. */
  estimatedInput?: number;
  /** The endpoint read only part of the request, so `usage` says nothing of its size. */
  inputWasCut?: boolean;
}

/** Where a call's input or result holds words from, other than its own chat. */
export type Borrowing =
  { note: string } | { project: string; path: string } | { chat: string; provider: string };

export interface ToolResults {
  kind: 'results';
  results: (Carrier & { toolUseId: string; isError: boolean; borrowings?: Borrowing[] })[];
  /** The tools that these results made available. */
  loaded?: string[];
}

/** A tool that the person ran. Its call is in a row beside the tree. */
export interface ManualRun {
  kind: 'run';
}

/** Begins a branch in which Claude answers again, so that the branch exists before the answer does. */
export interface Retry {
  kind: 'retry';
}

/** Something that later requests leave out, because the API refused it or its file is gone. */
export type Refusal = { kind: 'refusal' } & (
  | { what: 'thinking' }
  | { what: 'web' }
  | { what: 'media'; /** Positions among the images and PDFs since the last summary. */ positions: number[] }
  | { what: 'missing'; /** Lost from the entries before this one. */ blobs: BlobId[] }
  | { what: 'tool-changes'; model: string }
);

export type EntryBody =
  | Setup
  | ToolChange
  | LateInstructions
  | UserMessage
  | PromptExpansion
  | AssistantMessage
  | ToolResults
  | FileWritten
  | ManualRun
  | Retry
  | Refusal
  | Summary
  | Notice;

export type Entry<Body extends EntryBody = EntryBody> = Body & { id: number };

export type Path = readonly Entry[];

export function carriersOf(entry: EntryBody): Carrier[] {
  if (entry.kind === 'user') return entry.attachments;
  if (entry.kind === 'prompt') return entry.messages;
  return entry.kind === 'results' ? entry.results : [];
}

/** The names of the tables that Claude has been told of, even before a summary. */
export function tablesOn(path: Path): string[] {
  const holders = path.flatMap((entry): Pick<Carrier, 'tables'>[] =>
    entry.kind === 'file' ? [entry] : carriersOf(entry),
  );
  return [...new Set(holders.flatMap(({ tables = [] }) => tables))];
}

export type SkillCarrier = Carrier & { skill: LoadedSkill };

/** The latest loading of each skill, oldest first. */
export function skillsOn(path: Path): SkillCarrier[] {
  const loads = path
    .flatMap(carriersOf)
    .filter((carrier): carrier is SkillCarrier => carrier.skill !== undefined);
  return loads.filter(({ skill }, at) => !loads.slice(at + 1).some((later) => later.skill.key === skill.key));
}
