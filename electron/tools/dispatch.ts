import { randomUUID } from 'node:crypto';
import type { Call } from '#shared/chat/calls';
import { Problem } from '#shared/base/failure';
import { asObject, type JsonObject } from '#shared/json/json';
import type { Keep } from '../store/sqlite/faults';
import { NotRun } from '../servers/session/operation';
import type { Servers } from '../servers/servers';
import type { Store } from '../store/store';
import type { TakeTurn } from './permission/approval';
import { Children } from './children/children';
import type { Tool } from './capability';
import { isReadOnly, requiresInteraction } from './permission/offers';
import type { Registry } from './registry';
import type { Caller, ToolRunner } from './runner';
import type { ScopeOf } from './scope';
import { restoreNames } from './schema/adapt';
import { type FindTarget, serverTarget, type Target } from './target';
import type { Toolbox } from './toolbox';

export interface RequestedCall {
  call: Call;
  /** The name that the model wrote. */
  alias?: string;
}

function unlessItThrows<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** Works out what a call is aimed at, and in what order a reply's calls run. */
export class Dispatch {
  constructor(
    private readonly toolbox: Toolbox,
    private readonly registry: Registry,
    private readonly store: Store,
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
    if (!tool) {
      const own = this.registry.ownTool(chatId, alias);
      // If it cannot be told which server is meant, the call itself will say so.
      const server = unlessItThrows(() => own?.standsFor?.(args).server);
      return { server, tool: alias, title: own?.definition.title, arguments: args };
    }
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
      const find = this.#finder({ call, alias }, caller);
      return { find, start: this.runner.queue(call, find, caller) };
    });
    // `allSettled`, because `all` rejects at the first failure, and the turn would end with other calls running.
    const started: Promise<Call>[] = [];
    let lastChange: Promise<unknown> | undefined;
    const after = (earlier?: Promise<unknown>): TakeTurn | undefined => earlier && (() => earlier);
    for (const { find, start } of queued) {
      const tool = unlessItThrows(() => find().definition);
      const asksAlone = !tool || (requiresInteraction(tool) && !isReadOnly(tool));
      if (asksAlone) await Promise.allSettled(started);
      if (tool && isReadOnly(tool)) started.push(start(after(lastChange)));
      else {
        started.push(start(asksAlone ? undefined : after(Promise.allSettled(started))));
        lastChange = Promise.allSettled(started);
      }
      if (asksAlone) await lastChange;
    }
    await Promise.allSettled(started);
    await Promise.all(started);
  }

  #finder({ call, alias }: RequestedCall, caller: Caller): FindTarget {
    return () => {
      const own = alias === call.tool ? this.registry.ownTool(call.chatId, alias) : undefined;
      const target = own ? this.#ownTool(own, call, caller) : this.#serverTool(call);
      if (target.server === undefined) return target;
      const { sees, isOn } = this.scopeOf(call.chatId);
      const named = [target.server, target.definition.name] as const;
      if (!sees(...named)) throw new NotRun('This chat’s project leaves this tool out.');
      if (call.origin === 'model' && !isOn(...named))
        throw new NotRun('This tool is switched off for this chat.');
      return target;
    };
  }

  #ownTool(tool: Tool, call: Call, { keep }: Caller): Target {
    const { server, definition = tool.definition } = tool.standsFor?.(call.arguments) ?? {};
    return {
      server,
      definition,
      consent: tool.consent,
      confirm: (args, signal) => tool.confirm?.(args, signal),
      doubt: (args) => tool.doubt?.(args),
      through: server && tool.definition.name,
      run: async (args, { onChildren, ...options }) => {
        const children = new Children(options.signal, (summary) => onChildren?.(summary));
        try {
          const { content, isError, ...facts } = await tool.run(args, {
            ...options,
            server,
            files: this.store.filesOf(call.chatId),
            call: (aim, input) => this.#runChild(call, aim, input, children, keep),
          });
          return { result: { content, isError }, ...facts };
        } finally {
          await children.close();
        }
      },
    };
  }

  #runChild(
    { id: parent, chatId, entryId, origin }: Call,
    tool: string | Tool,
    input: JsonObject,
    children: Children,
    keep: Keep,
  ): Promise<Call> {
    return children.add(async ({ takeTurn, signal }) => {
      const caller = { signal, keep };
      const aim =
        typeof tool === 'string'
          ? this.translate(chatId, tool, input)
          : { tool: tool.definition.name, title: tool.definition.title, arguments: input };
      const queued: Call = { id: randomUUID(), chatId, entryId, origin, parent, state: 'queued', ...aim };
      const call = await keep(() => this.store.calls.save(queued));
      const find =
        typeof tool === 'string'
          ? this.#finder({ call, alias: tool }, caller)
          : () => this.#ownTool(tool, call, caller);
      const findWithAllowance = (): Target => ({ ...find(), script: children.allowance });
      return this.runner.run(call, findWithAllowance, caller, () => takeTurn(call.server));
    });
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
    const renamed = 'schema' in tool && origin === 'model' ? tool.schema.renamed : undefined;
    return { ...serverTarget(connection, tool.definition), renamed };
  }
}
