import { existsSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { count, truncate } from '#shared/text/format';
import { asObject, type JsonObject } from '#shared/json/json';
import type { Stranger } from '#shared/chat/addresses';
import type { OfferSummary } from '#shared/chat/questions';
import type { ToolDefinition } from '../../servers/catalog';
import { escapeGlob } from './glob';
import { readCondition, surelyHolds, underFolder } from './arguments/condition';
import { pathsIn } from './arguments/named-paths';
import { isCommandName } from './arguments/parts';
import { followLinks, placesOf } from './arguments/paths';

/** A narrow thing that the dialog offers to allow, for the chat or always. */
export interface Offer extends OfferSummary {
  tools: ToolDefinition[];
  /** What their arguments must be, as in a rule's brackets. */
  condition?: string;
  addresses?: string[];
}

const MOST_FOLDERS = 3;

export const requiresInteraction = ({ meta }: ToolDefinition): boolean =>
  meta['anthropic/requiresUserInteraction'] === true;
export const isReadOnly = ({ labels }: ToolDefinition): boolean =>
  labels.readOnly === true && labels.destructive !== true;

/** `relative` knows that Windows ignores case. */
function isWithin(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return !isAbsolute(way) && way.split(sep)[0] !== '..';
}

function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

/** Innermost first: the paths' own folder, and above it any repository, or folder that the server was given. */
function foldersAround(places: string[], serverFolders: string[]): string[] {
  const [first = sep] = places;
  const home = followLinks(homedir()) ?? homedir();
  const given = serverFolders.map(followLinks);
  const folders: string[] = [];
  // The home folder, and anything above it, is not narrow.
  for (
    let folder = isFolder(first) ? first : dirname(first);
    folder !== dirname(folder) && !isWithin(home, folder);
    folder = dirname(folder)
  ) {
    if (!places.every((place) => isWithin(place, folder))) continue;
    if (folders.length === 0 || given.includes(folder) || existsSync(join(folder, '.git')))
      folders.push(folder);
    if (given.includes(folder)) break;
  }
  return folders.slice(0, MOST_FOLDERS);
}

function folderOffers(tool: ToolDefinition, args: JsonObject, serverFolders: string[]): Offer[] {
  const paths = pathsIn(args);
  const argument = paths[0]?.argument;
  if (argument === undefined) return [];
  // The folder that a command starts in does not confine it.
  if (Object.keys(args).some(isCommandName) && !/^(path|file)/i.test(argument)) return [];
  const name = tool.title ?? tool.name;
  return foldersAround(
    paths.flatMap(({ path }) => placesOf(path) ?? []),
    serverFolders,
  ).flatMap((folder) => {
    const condition = underFolder(argument, folder);
    const read = readCondition(condition);
    const covers = `${name}, when every path that it names is in ${folder} or below it.`;
    // An offer that would not cover even this call is dropped.
    return read && surelyHolds(read, args)
      ? [{ id: condition, label: `${name} in ${basename(folder)}/`, covers, tools: [tool], condition }]
      : [];
  });
}

function readOnlyOffer(server: string, tool: ToolDefinition, catalog: ToolDefinition[]): Offer[] {
  const tools = [...new Set([tool, ...catalog])].filter(
    (one) => isReadOnly(one) && !requiresInteraction(one),
  );
  if (!isReadOnly(tool) || tools.length < 2) return [];
  const covers = `The ${count(tools.length, 'tool')} that ${server} labels read-only, as they are now: ${tools.map(({ name }) => name).join(', ')}.`;
  return [{ id: 'read-only', label: `Read-only tools of ${server}`, covers, tools }];
}

export function addressOffers(server: string, strangers: Stranger[]): Offer[] {
  const addresses = strangers.map(({ text }) => text);
  if (addresses.length === 0) return [];
  const label = addresses.join(', ');
  const covers = `Calls to ${server} that hold ${addresses.length > 1 ? 'these' : 'this'} follow the chat’s mode.`;
  return [{ id: `addresses ${label}`, label, covers, tools: [], addresses, isForChatOnly: true }];
}

function commandOffers(tool: ToolDefinition, args: JsonObject): Offer[] {
  const [argument, command] = Object.entries(args).find(([name]) => isCommandName(name)) ?? [];
  // A rule holds one argument, so where a command's own arguments come in a list, it could not be exact.
  const hasList = Object.values(asObject(asObject(tool.inputSchema).properties)).some(
    (one) => asObject(one).type === 'array',
  );
  if (
    typeof command !== 'string' ||
    command.includes('\n') ||
    hasList ||
    Object.values(args).some(Array.isArray)
  )
    return [];
  const condition = `${argument ?? ''}:${escapeGlob(command)}`;
  const read = readCondition(condition);
  const covers = `${tool.title ?? tool.name}, when the command is exactly this, in any folder.`;
  return read && surelyHolds(read, args)
    ? [{ id: condition, label: `The command ${truncate(command, 120)}`, covers, tools: [tool], condition }]
    : [];
}

/** The likeliest to be wanted comes first. */
export function offersFor(
  server: { name: string; tools: ToolDefinition[]; folders: string[] },
  tool: ToolDefinition,
  args: JsonObject,
): Offer[] {
  return [
    ...commandOffers(tool, args),
    ...readOnlyOffer(server.name, tool, server.tools),
    ...folderOffers(tool, args, server.folders),
  ];
}
