import type { Confirmation } from '#shared/chat/calls';
import type { Feature } from '#shared/chat/features';
import type { Call, Outcome } from '#shared/chat/calls';
import type { ShownRows } from '#shared/content/content';
import type { JsonObject } from '#shared/json/json';
import type { ToolDefinition } from '../servers/catalog';
import type { Connection } from '../servers/connection';
import type { OperationOptions } from '../servers/session/operation';
import type { Path } from '../store/entries/entry';
import type { ChatFiles } from '../store/files';
import type { ConsentPolicy } from './permission/decide';
import type { ToolScope } from './scope';
import type { UsableTool } from './toolbox';

/** Something that Trefoil itself offers Claude. docs/architecture.md shows how to add one. */
export interface Capability {
  name: string;
  /** The switch that a chat has for it, if it has one. While that is off, it is asked for nothing. */
  feature?: Feature;
  /** The tools that rules can name, whether or not any chat is offered them now. */
  definitions: ToolDefinition[];
  /** Empty when it is not offered. */
  tools(chat: ChatFacts): Tool[];
  /** For the system prompt. A change costs the chat its cache, so it should seldom depend on what the chat holds. */
  guidance?(chat: ChatFacts): string;
  /** Servers' tools that Claude is not to be given yet. */
  withholds?(chat: ChatFacts): UsableTool[];
}

export interface ChatFacts {
  id: string;
  scope: ToolScope;
  path: Path;
  /** The part of the path that no summary has replaced. */
  visible: Path;
  /** Those that are running and switched on for this chat. */
  servers: Connection[];
  serverTools: UsableTool[];
}

export interface Tool {
  definition: ToolDefinition;
  consent: ConsentPolicy;
  /** Why the person must be asked about this call, whatever is allowed. */
  doubt?(args: JsonObject): string | undefined;
  /** A question of the tool's own, which follows the usual ones. Undefined where it has none. */
  confirm?(args: JsonObject, signal: AbortSignal): Promise<Confirmation> | undefined;
  /** For a tool that reaches into a server: the tool of that server which rules and answers take the call for. */
  standsFor?(args: JsonObject): { server: string; definition: ToolDefinition };
  run(args: JsonObject, context: CallContext): ToolResult | Promise<ToolResult>;
}

export interface CallContext extends OperationOptions {
  signal: AbortSignal;
  /** The server that the call was allowed for, if it stands for one. */
  server?: string;
  /** Makes a child call, of a tool by the name that Claude knows or of one that is given. It is judged and recorded like any other. */
  call: (tool: string | Tool, args: JsonObject) => Promise<Call>;
  files: ChatFiles;
}

/** What only Trefoil's own tools can say of a result. */
export interface ResultFacts {
  /** The tools that it makes available to Claude. */
  loaded?: string[];
  /** What the person sees in place of its text: other words, or rows. */
  shown?: string;
  grid?: ShownRows;
  file?: Outcome['file'];
  note?: Outcome['note'];
  recalled?: Outcome['recalled'];
  skill?: Outcome['skill'];
  warnings?: string[];
  /** It was stopped, and this is what it had done by then. */
  wasStopped?: boolean;
}

/** An MCP tool result. A tool that fails throws a `Problem`. */
export interface ToolResult extends ResultFacts {
  content: JsonObject[];
  /** For a failure that has more to show than its reason. */
  isError?: boolean;
}

export const textResult = (...texts: string[]): ToolResult => ({
  content: texts.map((text) => ({ type: 'text', text })),
});
