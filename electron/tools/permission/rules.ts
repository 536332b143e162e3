import type { ToolDefinition } from '../../servers/catalog';
import { type Condition, readCondition } from './arguments/condition';
import { globMatcher, piecesOf } from './glob';

/** What exactly is being allowed: a tool as it is defined, from a server as it is started. */
export interface Subject {
  tool: ToolDefinition;
  launch: unknown;
}

export interface ToolName {
  server: string;
  tool: string;
}

/** Every configured server, with the names of the tools that it is known to have. */
export type KnownTools = Map<string, string[]>;

const PREFIX = 'mcp__';

/** Stands in a server's place for Trefoil's own tools. Rules name those as they are, and only `trefoil_…` reaches them. */
export const OWN_TOOLS = '';
const OWN_PREFIX = 'trefoil_';

const escape = (name: string): string => name.replace(/[\\*()]|^\s|\s$/g, '\\$&');

/** The rule for exactly one tool. A `*` in its name is escaped, or it would allow the others too. */
export function ruleFor({ server, tool, condition }: ToolName & { condition?: string }): string {
  const name = server === OWN_TOOLS ? tool : `${PREFIX}${escape(server)}__${escape(tool)}`;
  return condition ? `${name}(${condition})` : name;
}

/** A rule in its two parts: the tools that it names, and what their arguments must be, if it says. */
export function splitRule(rule: string): { tools: string; condition?: Condition | 'unreadable' } {
  const [, tools, inside] = /^((?:\\.|[^\\(])*)\(([^]*)$/.exec(rule) ?? [];
  if (tools === undefined || inside === undefined) return { tools: rule };
  return {
    tools: tools.trimEnd(),
    condition: (inside.endsWith(')') && readCondition(inside.slice(0, -1))) || 'unreadable',
  };
}

/** The tool part of a rule, if it can be read as being about `server`. */
export function toolPattern(rule: string, server: string): string | undefined {
  // Most rules are about other servers, which is quick to see where nothing is escaped.
  if (!rule.startsWith(server, PREFIX.length) && !rule.includes('\\')) return undefined;
  const whole = `${PREFIX}${escape(server)}`;
  if (rule === whole) return '*';
  return rule.startsWith(`${whole}__`) ? rule.slice(whole.length + 2) : undefined;
}

/** The same rule for a server's new name. One that belongs to a longer name, such as `a__b` beside `a`, is left. */
export function renamedRule(rule: string, from: string, to: string, servers: string[]): string {
  const { tools } = splitRule(rule);
  const owners = servers.filter((server) => toolPattern(tools, server) !== undefined);
  const isOwn = owners.includes(from) && owners.every((server) => server.length <= from.length);
  return isOwn ? PREFIX + escape(to) + rule.slice(PREFIX.length + escape(from).length) : rule;
}

/** A star before the server's name has ended, as in `*` and `mcp__git*`. */
export const spansServers = (rule: string): boolean =>
  rule.includes('*') && !/^mcp__.+?__/.test(piecesOf(rule)[0] ?? '') && piecesOf(rule).length > 1;

/** `restricts`, for testing many tools of one server. Undefined if the rule can name none of them. */
export function matcherFor(rule: string, server: string): ((tool: string) => boolean) | undefined {
  if (server === OWN_TOOLS) return rule.startsWith(OWN_PREFIX) ? globMatcher(rule) : undefined;
  const pattern = toolPattern(rule, server);
  if (!spansServers(rule)) return pattern === undefined ? undefined : globMatcher(pattern);
  const matches = globMatcher(rule);
  return (tool) => matches(`${PREFIX}${server}__${tool}`);
}

/** Whether a deny or ask rule's first part names a tool. Any reading of it is enough. */
export function restricts(rule: string, { server, tool }: ToolName): boolean {
  return matcherFor(rule, server)?.(tool) ?? false;
}

/**
 * Whether an allow rule's first part names a tool. With servers `a` and `a__b`, `mcp__a__b__c` can be read two ways. An allow rule belongs to the longest
 * server name that it starts with, and to nobody if it is also exactly a tool of a shorter one.
 */
export function allows(rule: string, name: ToolName, known: KnownTools): boolean {
  if (spansServers(rule) || !restricts(rule, name)) return false;
  return [...known].every(([server, tools]) => {
    if (server === name.server || toolPattern(rule, server) === undefined) return true;
    return server.length < name.server.length && !tools.some((tool) => ruleFor({ server, tool }) === rule);
  });
}
