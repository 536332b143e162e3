import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Listing } from '#shared/servers/catalogue';
import { Problem } from '#shared/base/failure';
import { listingOf } from './listing';
import { readServerJson } from './server-json';
import servers from './servers.json' with { type: 'json' };
import { shortName } from './to-config';

const wordsOf = (text: string): string[] =>
  (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).filter((word) => !/^(mcp|servers?)$/.test(word));

const ENTRIES = servers.map(({ _meta: { 'app.trefoil/catalogue': notes }, ...server }) => {
  const { maker, needs, tools, tokens, suggested, keywords } = notes;
  const listing: Listing = { ...listingOf(server), maker, needs, tools, tokens };
  const names = [server.title, shortName(readServerJson(server)) ?? ''].map((name) =>
    wordsOf(name).join(' '),
  );
  const words = wordsOf([...names, maker, server.description, keywords].join(' '));
  return { listing, names, words, suggested };
});

/** The shipped servers that have every word, those named for it first. With no query, the suggested ones come first. */
export function searchShipped(query: string): Listing[] {
  const wanted = wordsOf(query);
  const rank = ({ names, suggested }: (typeof ENTRIES)[number]): number =>
    Number(wanted.length > 0 ? names.some((name) => name.startsWith(wanted.join(' '))) : suggested);
  return ENTRIES.filter(({ words }) => wanted.every((start) => words.some((word) => word.startsWith(start))))
    .sort((one, other) => rank(other) - rank(one))
    .map(({ listing }) => listing);
}

function isProgram(name: string, { PATH, Path, PATHEXT = '' }: NodeJS.ProcessEnv): boolean {
  return (PATH ?? Path ?? '')
    .split(delimiter)
    .some((folder) => ['', ...PATHEXT.split(';')].some((ending) => existsSync(join(folder, name + ending))));
}

/** The shipped server that plain words mean. Undefined where they should be read as a command. */
export function shippedFor(typed: string, env: NodeJS.ProcessEnv): Listing | undefined {
  const words = typed.trim().split(/\s+/);
  const named = ENTRIES.find(({ names }) => names.includes(words.join(' ').toLowerCase()));
  if (named) return named.listing;
  if (typed.includes('-') || isProgram(words[0] ?? '', env)) return undefined;
  const matches = searchShipped(typed);
  if (matches.length > 1) throw new Problem('Several servers match that. Choose one from the list.');
  return matches[0];
}
