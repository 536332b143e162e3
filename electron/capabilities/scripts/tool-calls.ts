import { distance } from 'fastest-levenshtein';
import { Problem } from '#shared/base/failure';
import { LIMITS } from '#shared/base/limits';
import { parseJson, stringifyJson } from '#shared/json/exact-json';
import { asObject, isObject } from '#shared/json/json';
import { nestsDeeperThan } from '#shared/json/json-depth';
import { truncate } from '#shared/text/format';
import type { CallContext, ChatFacts } from '../../tools/capability';
import { forScript } from '../../tools/children/result';
import { LIST_RESOURCES, READ_LINK } from '../resources';
import { CallError } from './call-error';

const SUGGESTED = 3;

/** Of Trefoil's own tools, only those that reach into servers. So a script starts no script, and writes no note. */
const OWN = [READ_LINK.name, LIST_RESOURCES];

export const callableIn = ({ serverTools }: ChatFacts): string[] => serverTools.map(({ alias }) => alias);

function noSuchTool(name: string, chat: ChatFacts): Problem {
  const closest = callableIn(chat)
    .map((alias) => ({ alias, edits: alias.endsWith(`__${name}`) ? 0 : distance(name, alias) }))
    .sort((a, b) => a.edits - b.edits)
    .slice(0, SUGGESTED)
    .map(({ alias }) => (/^\w+$/.test(alias) ? `tools.${alias}` : `tools[${stringifyJson(alias)}]`));
  const advice =
    closest.length > 0 ? `The closest are ${closest.join(', ')}.` : 'No server’s tools are on in this chat.';
  return new Problem(
    name.startsWith('trefoil_')
      ? `A script cannot call ${name}. Use query() for tables and files for files, and call Trefoil’s other tools directly.`
      : `There is no tool ${truncate(name, 200)}. ${advice}`,
  );
}

/** Makes an ordinary call, and gives all of its result as JSON. */
export async function callTool(
  name: string,
  json: string,
  chat: ChatFacts,
  context: CallContext,
): Promise<string> {
  if (!name.startsWith('mcp__') && !OWN.includes(name)) throw noSuchTool(name, chat);
  const args = parseJson(json);
  if (!isObject(args) || nestsDeeperThan(args, LIMITS.valueDepth))
    throw new Problem(`${name} takes one object of arguments, at most ${LIMITS.valueDepth} levels deep.`);
  const call = await context.call(name, args);
  if (call.server === undefined && !OWN.includes(name)) throw noSuchTool(name, chat);
  if (call.state !== 'done') throw new CallError(name, call);
  if (!call.outcome?.raw)
    throw new Problem(`${name} ran, but Trefoil could not keep its result. Do not repeat it.`);
  return stringifyJson(forScript(asObject(parseJson(context.files.read(call.outcome.raw).toString()))));
}
