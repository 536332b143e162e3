import { distance } from 'fastest-levenshtein';
import { asObject } from '#shared/json/json';
import type { RuleList } from '#shared/settings/settings';
import type { ToolDefinition } from '../../servers/catalog';
import { isAboutPaths } from './arguments/condition';
import { globMatcher } from './glob';
import { matcherFor, OWN_TOOLS, restricts, ruleFor, spansServers, splitRule, type ToolName } from './rules';
import { namedWebTool, whyOff } from './web-rules';

/** Every configured server, with its tools. One that is not connected has none. */
export type Catalogs = Map<string, ToolDefinition[]>;

/** Why a rule does not do what it seems to say. */
export interface RuleFault {
  reason: string;
  /** The tools that its author most likely meant. If it is a deny or ask rule, these ask. */
  meant: ToolName[];
  /** It is wrong whichever servers there are, so a form does not accept it. */
  isMalformed?: boolean;
}

const SHAPE = 'Rules look like mcp__server, mcp__server__tool or mcp__server__tool(path:/folder/**).';
const LONGEST_COMPARED = 300;

/** Without what people most often get wrong: the prefix, the case and the punctuation. */
const bare = (text: string): string =>
  text
    .slice(0, LONGEST_COMPARED)
    .toLowerCase()
    .replace(/^mcp(?=\W|_)|[^\p{L}\p{N}*]/gu, '');

function nearest<Item>(
  typed: string,
  items: Item[],
  textOf: (item: Item) => string,
): { item: Item; edits: number; tied: Item[] } | undefined {
  const wanted = bare(typed);
  const scored = items.map((item) => ({ item, edits: distance(wanted, bare(textOf(item))) }));
  const [best] = scored.sort((a, b) => a.edits - b.edits);
  return best && { ...best, tied: scored.flatMap(({ item, edits }) => (edits === best.edits ? [item] : [])) };
}

/** Two wrong letters, or one in a short name. */
const isSlip = (edits: number, name: string): boolean => edits <= Math.min(2, Math.floor(name.length / 4));

function toolsNamed(typed: string, catalogs: Catalogs): (ToolName & { definition: ToolDefinition })[] {
  return [...catalogs].flatMap(([server, tools]) => {
    const matches = tools.length > 0 && matcherFor(typed, server);
    const named = matches ? tools.filter(({ name }) => matches(name)) : [];
    return named.map((definition) => ({ server, tool: definition.name, definition }));
  });
}

function misnamed(typed: string, catalogs: Catalogs): RuleFault | undefined {
  const toolsOf = (server: string): ToolName[] =>
    (catalogs.get(server) ?? []).map(({ name }) => ({ server, tool: name }));
  const server = [...catalogs.keys()].find(
    (name) => !spansServers(typed) && restricts(typed.split('__', 2).join('__'), { server: name, tool: '' }),
  );
  if (server !== undefined && catalogs.get(server)?.length === 0) return undefined;
  const candidates = server === undefined ? [...catalogs.keys()].flatMap(toolsOf) : toolsOf(server);

  const loosely = bare(typed);
  const matchesLoosely = globMatcher(loosely);
  const alike = candidates.filter(({ server: owner, tool }) =>
    [owner + tool, owner, tool].some((name) => loosely !== '' && matchesLoosely(bare(name))),
  );
  const tool = nearest(typed, alike.length > 0 ? alike : candidates, (name) => name.server + name.tool);
  const whole = server === undefined && nearest(typed.replace(/\W*\*$/, ''), [...catalogs.keys()], String);
  if (whole && isSlip(whole.edits, whole.item))
    return {
      reason: `It matches no tool. Did you mean mcp__${whole.item}?`,
      meant: toolsOf(whole.item),
    };
  const meant = alike.length > 0 || !tool ? alike : isSlip(tool.edits, tool.item.tool) ? tool.tied : [];
  if (tool && (meant.length > 0 || server !== undefined))
    return { reason: `It matches no tool. The nearest is ${ruleFor(tool.item)}.`, meant };
  if (spansServers(typed)) return undefined;
  return typed.startsWith('mcp__')
    ? { reason: 'No server has that name.', meant }
    : { reason: SHAPE, meant, isMalformed: true };
}

export function faultOf(rule: string, list: RuleList, catalogs: Catalogs): RuleFault | undefined {
  const { tools: typed, condition } = splitRule(rule);
  const named = toolsNamed(typed, catalogs);
  const wrongName = named.length === 0 ? misnamed(typed, catalogs) : undefined;
  const webTool = namedWebTool(rule);
  if (webTool) {
    // A server's own tool of that name may be meant as well.
    if (list !== 'allow' && wrongName?.meant.length) return wrongName;
    const surprise = (list === 'ask' || condition) && whyOff(webTool, { [list]: [rule] });
    return surprise ? { reason: surprise, meant: [] } : undefined;
  }
  if (list === 'allow' && spansServers(typed))
    return { reason: 'An allow rule must name its server.', meant: [], isMalformed: true };
  if (wrongName) return wrongName;
  if (condition === 'unreadable')
    return {
      reason:
        'Its brackets must hold one of the arguments and one glob, as in (path:/folder/**). The only wildcards are * and **, and a backslash makes any other sign literal.',
      meant: named,
      isMalformed: true,
    };
  if (!condition) return undefined;

  const { argument, glob } = condition;
  const names = named.flatMap(({ definition }) =>
    Object.keys(asObject(asObject(definition.inputSchema).properties)),
  );
  const other = names.includes(argument) ? undefined : nearest(argument, names, String);
  if (other)
    return { reason: `There is no argument called ${argument}. The nearest is ${other.item}.`, meant: named };
  if (list === 'allow' && isAboutPaths(condition) && !/^([~*/]|[a-z]:)/i.test(glob))
    return {
      reason: 'An allow rule needs the whole path, starting with / or ~.',
      meant: [],
      isMalformed: true,
    };
  return undefined;
}

/** Finds each rule's fault once, for as long as the servers and their tools stay the same. */
export class RuleFaults {
  readonly #found = new Map<string, RuleFault | undefined>();

  constructor(
    readonly catalogs: Catalogs,
    private readonly ownTools: ToolDefinition[],
  ) {}

  isAbout(catalogs: Catalogs): boolean {
    const isSame = ([server, tools]: [string, ToolDefinition[]]): boolean =>
      this.catalogs.get(server) === tools;
    return catalogs.size === this.catalogs.size && [...catalogs].every(isSame);
  }

  of(list: RuleList, rule: string): RuleFault | undefined {
    const key = `${list} ${rule}`;
    const catalogs = /^trefoil/i.test(rule) ? new Map([[OWN_TOOLS, this.ownTools]]) : this.catalogs;
    if (!this.#found.has(key)) this.#found.set(key, faultOf(rule, list, catalogs));
    return this.#found.get(key);
  }
}
