import type { ChildSummary } from '#shared/chat/calls';
import type { JsonObject } from '#shared/json/json';
import type { ToolDefinition } from '../servers/catalog';
import type { Connection } from '../servers/connection';
import type { OperationOptions } from '../servers/session/operation';
import type { ResultFacts, Tool } from './capability';
import type { ScriptAllowance, ViewAllowance } from './permission/allowances';
import type { ConsentPolicy } from './permission/decide';

/** An MCP tool result, and apart from it what a server must not be able to claim. */
export interface Answered extends ResultFacts {
  result: JsonObject;
}

export interface RunOptions extends OperationOptions {
  signal: AbortSignal;
  onChildren?: (summary: ChildSummary) => void;
}

/** What a call is aimed at, as it is right now. */
export interface Target {
  /** Absent for one of Trefoil's own tools, unless it stands for a server's. */
  server?: string;
  definition: ToolDefinition;
  consent: ConsentPolicy;
  /** The name of Trefoil's own tool that stands for this one. Rules about that name hold too. */
  through?: string;
  doubt?: (args: JsonObject) => string | undefined;
  confirm?: Tool['confirm'];
  /** From the server's parameter names to those that the model knows. */
  renamed?: Map<string, string>;
  /** Present when a view is calling. */
  view?: ViewAllowance;
  /** Present when a script is. */
  script?: ScriptAllowance;
  run: (args: JsonObject, options: RunOptions) => Promise<Answered>;
}

/** Throws a Problem when there is no longer anything to call. */
export type FindTarget = () => Target;

export function serverTarget(connection: Connection, definition: ToolDefinition): Target {
  return {
    server: connection.name,
    definition,
    consent: 'like-a-server',
    run: async (args, options) => ({ result: await connection.callTool(definition, args, options) }),
  };
}
