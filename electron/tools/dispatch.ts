import type { Call } from '#shared/chat/calls';
import { Problem } from '#shared/base/failure';
import { asObject, type JsonObject } from '#shared/json/json';
import type { ToolDefinition } from '../servers/catalog';
import { NotRun } from '../servers/session/operation';
import type { Servers } from '../servers/servers';
import { type OutputReader, READ_OUTPUT } from './built-in/readers';
import { isResourceTool, type ResourceTools } from './built-in/resources';
import { FIND_TOOLS, type OnDemandTools } from './built-in/on-demand';
import { QUERY, QUERY_TITLE, type TableQueries } from './built-in/query';
import { isReadOnly, mayShareAnswer } from './permission/offers';
import type { Caller, ToolRunner } from './runner';
import type { ScopeOf } from './scope';
import { restoreNames } from './schema/adapt';
import type { FindTarget, Target } from './target';
import type { Toolbox } from './toolbox';

export interface RequestedCall {
  call: Call;
  /** The name that the model wrote. */
  alias?: string;
}

/** Works out what a call is aimed at, and in what order a reply's calls run. */
export class Dispatch {
  constructor(
    private readonly toolbox: Toolbox,
    private readonly outputs: OutputReader,
    private readonly resources: ResourceTools,
    private readonly queries: TableQueries,
    private readonly onDemand: OnDemandTools,
    private readonly servers: Servers,
    private readonly runner: ToolRunner,
    private readonly scopeOf: ScopeOf,
  ) {}

  /** Turns the alias and parameter names that the model wrote back into the server's own. */
  translate(
    chatId: string,
    alias: string,
    input: unknown,
  ): Pick<Call, 'server' | 'tool' | 'title' | 'arguments'> {
    const args = asObject(input);
    const tool = this.toolbox.all.find((one) => one.alias === alias);
    if (!tool)
      return {
        server: isResourceTool(alias) ? this.#resourceServer(chatId, args) : undefined,
        tool: alias,
        title: alias === QUERY.name ? QUERY_TITLE : undefined,
        arguments: args,
      };
    return {
      server: tool.server,
      tool: tool.definition.name,
      title: tool.definition.title,
      arguments: 'schema' in tool ? restoreNames(args, tool.schema.renamed) : args,
    };
  }

  /**
   * Neighbouring read-only calls run together. Any other waits for those before it, and holds up those after.
   * Neighbours that can share an answer ask at once, so that they show together, and then still run in that order.
   */
  async runAll(calls: RequestedCall[], caller: Caller): Promise<void> {
    const queued = calls.map(({ call, alias }) => {
      const find = this.#finder(call, alias);
      return { find, start: this.runner.queue(call, find, caller) };
    });
    // `allSettled`, because `all` rejects at the first failure, and the turn would end with other calls running.
    const started: Promise<Call>[] = [];
    let lastChange: Promise<unknown> | undefined;
    for (const { find, start } of queued) {
      const asksAlone = !this.#is(mayShareAnswer, find) && !this.#is(isReadOnly, find);
      if (asksAlone) await Promise.allSettled(started);
      if (this.#is(isReadOnly, find)) started.push(start(lastChange));
      else {
        started.push(start(asksAlone ? undefined : Promise.allSettled(started)));
        lastChange = Promise.allSettled(started);
      }
      if (asksAlone) await lastChange;
    }
    await Promise.allSettled(started);
    await Promise.all(started);
  }

  #is(test: (tool: ToolDefinition) => boolean, find: FindTarget): boolean {
    try {
      return test(find().definition);
    } catch {
      return false;
    }
  }

  #resourceServer(chatId: string, args: JsonObject): string | undefined {
    try {
      return this.resources.target(chatId, args).server;
    } catch {
      return undefined;
    }
  }

  #finder(call: Call, alias?: string): FindTarget {
    return () => {
      const { chatId } = call;
      if (alias === FIND_TOOLS.name) return this.onDemand.finder(chatId);
      if (alias === QUERY.name) return this.queries.target(chatId);
      if (alias === READ_OUTPUT.name) return this.outputs.target(chatId);
      const target = isResourceTool(alias)
        ? this.resources.target(chatId, call.arguments)
        : this.#serverTool(call);
      const { sees, isOn } = this.scopeOf(chatId);
      const named = [target.server ?? '', target.definition.name] as const;
      if (!sees(...named)) throw new NotRun('This chat’s project leaves this tool out.');
      if (call.origin === 'model' && !isOn(...named)) {
        throw new NotRun('The user has switched this tool off for this chat.');
      }
      return target;
    };
  }

  #serverTool({ server, tool: name, origin }: Call): Target {
    if (server === undefined)
      throw new Problem(
        `There is no tool called ${name}. Its server may have disconnected, or withdrawn it.`,
      );
    const connection = this.servers.running(server);
    const tool = this.toolbox.all.find((one) => one.server === server && one.definition.name === name);
    if (!tool) throw new NotRun(`${server} no longer offers the tool ${name}.`);
    if ('problem' in tool && origin === 'model') throw new NotRun(tool.problem);
    const { definition } = tool;
    const renamed = 'schema' in tool && origin === 'model' ? tool.schema.renamed : undefined;
    return {
      server,
      definition,
      renamed,
      run: (args, options) => connection.callTool(definition, args, options),
    };
  }
}
