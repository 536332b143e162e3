import type { JsonObject } from '#shared/json/json';
import type { ToolDefinition } from '../servers/catalog';
import type { OperationOptions } from '../servers/session/operation';
import type { ViewAllowance } from './permission/allowances';

/** What a call is aimed at, as it is right now. */
export interface Target {
  /** Absent for a built-in tool that reads only what the chat already holds, and so never asks. */
  server?: string;
  definition: ToolDefinition;
  /** From the server's parameter names to those that the model knows. */
  renamed?: Map<string, string>;
  /** Present when a view is calling. */
  view?: ViewAllowance;
  /** Gives an MCP tool result. */
  run: (args: JsonObject, options: OperationOptions) => Promise<JsonObject>;
}

/** Throws a Problem when there is no longer anything to call. */
export type FindTarget = () => Target;
