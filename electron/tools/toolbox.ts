import { parseJson, stringifyJson } from '#shared/json/exact-json';
import { Emitter } from '#shared/base/emitter';
import { messageOf } from '#shared/base/failure';
import { truncate } from '#shared/text/format';
import { asObject } from '#shared/json/json';
import { LIMITS } from '#shared/base/limits';
import type { ToolSummary } from '#shared/servers/servers';
import { jsonTokens } from '../content/tokens';
import { isVisibleTo, type ToolDefinition } from '../servers/catalog';
import type { Servers } from '../servers/servers';
import type { ApiTool } from '../store/entries/entry';
import { fingerprint } from '../base/hash';
import { toolAlias } from './alias';
import type { Consent } from './permission/consent';
import type { Rulebook } from './permission/rulebook';
import type { ScopeOf } from './scope';
import { type AdaptedSchema, adaptSchema, repairsOf } from './schema/adapt';

export interface UsableTool {
  server: string;
  definition: ToolDefinition;
  alias: string;
  api: ApiTool;
  schema: AdaptedSchema;
  tokens: number;
}

export type ServerTool =
  UsableTool | { server: string; definition: ToolDefinition; alias: string; problem: string };

/** A lone surrogate anywhere would make the whole request invalid JSON to the API. */
function wellFormed<T>(value: T): T {
  return parseJson(
    stringifyJson(value).replace(/\\\\|\\ud[89a-f][0-9a-f]{2}/g, (escape) =>
      escape === '\\\\' ? escape : '\\ufffd',
    ),
  ) as T;
}

export function prepareTool(server: string, definition: ToolDefinition): ServerTool {
  const alias = toolAlias(server, definition.name);
  try {
    const schema = adaptSchema(definition.inputSchema);
    const own = truncate(definition.description || definition.title || '', LIMITS.descriptionChars);
    const realName = alias.endsWith(`__${definition.name}`)
      ? ''
      : `(This is the tool ${stringifyJson(truncate(definition.name, 200))}.)`;
    const description = [truncate(schema.constraint, LIMITS.descriptionChars), own, realName]
      .filter(Boolean)
      .join('\n\n');
    const api = wellFormed({ name: alias, description, input_schema: schema.forApi });
    return { server, definition, alias, api, schema, tokens: jsonTokens(api) };
  } catch (error) {
    return { server, definition, alias, problem: `Its input schema cannot be used: ${messageOf(error)}.` };
  }
}

/** Every connected server's tools, in the form that the model gets them. */
export class Toolbox {
  readonly changed = new Emitter();
  readonly #prepared = new WeakMap<ToolDefinition, ServerTool>();
  /** Why the API refused a definition, by its fingerprint. A changed definition gets a new chance. */
  readonly #refused = new Map<string, string>();
  /** Consent makes a new rulebook whenever the servers or the settings change. */
  #available?: { under: Rulebook; tools: UsableTool[] };

  constructor(
    private readonly servers: Servers,
    private readonly consent: Consent,
    private readonly scopeOf: ScopeOf,
  ) {}

  get all(): ServerTool[] {
    return this.servers.ready.flatMap(({ name }) => this.#toolsOf(name));
  }

  /** What Claude may be offered, before a chat's own switches. Sorted, so that connection order cannot change a request. */
  get available(): readonly UsableTool[] {
    const { rulebook } = this.consent;
    if (this.#available?.under === rulebook) return this.#available.tools;
    const usable = this.all.filter((tool): tool is UsableTool => this.#whyNotOffered(tool) === undefined);
    const tools = [...new Map(usable.map((tool) => [tool.alias, tool])).values()].sort((a, b) =>
      a.alias < b.alias ? -1 : 1,
    );
    this.#available = { under: rulebook, tools };
    return tools;
  }

  get summaries(): ToolSummary[] {
    return this.all.map((tool) => {
      const { name, title, description, labels } = tool.definition;
      const usable = 'api' in tool ? tool : undefined;
      const inputSchema = usable?.schema.forForm ?? asObject(tool.definition.inputSchema);
      return {
        server: tool.server,
        name,
        title,
        description,
        labels,
        inputSchema,
        declared: { input: tool.definition.inputSchema, output: tool.definition.outputSchema },
        tokens: usable?.tokens ?? 0,
        repairs: usable ? repairsOf(tool.definition.inputSchema, usable.schema) : [],
        whyNotOffered: this.#whyNotOffered(tool),
      };
    });
  }

  /** For each tool of a server that Claude cannot have, through no choice of the person's, a sentence that says why. */
  faults(server: string): string[] {
    return this.#toolsOf(server).flatMap((tool) => {
      const fault = this.#fault(tool);
      return fault ? [`The tool ${tool.definition.name} can’t be used. ${fault}`] : [];
    });
  }

  offeredIn(chatId: string): UsableTool[] {
    const { isOn, takesTools } = this.scopeOf(chatId);
    if (!takesTools) return [];
    return this.available.filter(({ server, definition }) => isOn(server, definition.name));
  }

  refuse(tool: ApiTool, reason: string): void {
    this.#refused.set(fingerprint(tool), reason);
    this.#available = undefined;
    this.changed.emit();
  }

  #toolsOf(server: string): ServerTool[] {
    const connection = this.servers.find(server);
    const tools = connection?.status.state === 'ready' ? connection.catalog.tools : [];
    return tools.filter((tool) => isVisibleTo('model', tool)).map((tool) => this.#prepare(server, tool));
  }

  #prepare(server: string, definition: ToolDefinition): ServerTool {
    const tool = this.#prepared.get(definition) ?? prepareTool(server, definition);
    this.#prepared.set(definition, tool);
    return tool;
  }

  #fault(tool: ServerTool): string | undefined {
    if ('problem' in tool) return tool.problem;
    const refusal = this.#refused.size > 0 ? this.#refused.get(fingerprint(tool.api)) : undefined;
    return refusal && `The API refused it: ${refusal}`;
  }

  #whyNotOffered(tool: ServerTool): string | undefined {
    const rule = this.consent.rulebook.denyingAll({ server: tool.server, tool: tool.definition.name });
    return rule ? `Your rule ${rule} denies it.` : this.#fault(tool);
  }
}
