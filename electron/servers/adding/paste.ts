import { existsSync } from 'node:fs';
import { Problem } from '#shared/base/failure';
import { formatNumber } from '#shared/text/format';
import { asObject, asString, canonicalJson, type JsonObject } from '#shared/json/json';
import { LIMITS } from '#shared/base/limits';
import { sectionsOf } from '../config/config-file';
import { interpretServer, looksLikeServer } from '../config/server-config';
import type { Found } from './found';
import { withCautions } from './snippets/cautions';
import { fromCommands } from './snippets/commands';
import { serversIn } from './snippets/dialects';
import { formatOf, fromJson, parseDocument } from './snippets/documents';
import { fromAddress, fromBadges } from './snippets/links';
import { withPlaceholders } from './snippets/placeholders';
import { checkProgram } from './snippets/program';

type TerminalEnv = () => Promise<NodeJS.ProcessEnv>;

/** Entries in the form of mcp.json, with nothing translated. */
function asWritten(json: JsonObject): Found[] {
  const { name, ...config } = json;
  if (looksLikeServer(config)) return [{ name: asString(name), config }];
  const listed = sectionsOf(json).flatMap(({ servers }) => servers);
  const entries =
    listed.length > 0 ? listed : Object.entries(json).filter(([, entry]) => looksLikeServer(entry));
  return entries.map(([key, entry]) => ({ name: key, config: entry }));
}

/** What is inside Markdown's fences, or the whole text if it has none. Blocks of shell lines are read as one. */
function blocksOf(text: string): string[] {
  const parts = text.split(/^[ \t]*(?:```|~~~)[^`\n]*$/m);
  const fenced = parts.length > 2 ? parts.filter((_part, index) => index % 2 === 1) : [parts.join('')];
  const lines = fenced.filter((block) => !formatOf(block)).join('\n');
  return [...fenced.filter(formatOf), lines.trim().replace(/^`+([^`]*)`+$/, '$1')];
}

async function fromBlock(block: string, env: TerminalEnv): Promise<Found[]> {
  const format = formatOf(block);
  if (format === 'JSON') return fromJson(block);
  if (format) return serversIn(await parseDocument(block, format));
  if (/[/\\]/.test(block) && existsSync(block)) {
    checkProgram(block);
    return [{ config: { command: block, args: [] } }];
  }
  return fromBadges(block) ?? fromAddress(block) ?? fromCommands(block, env);
}

function orRefused(found: Found[]): Found[] {
  if (found.length === 0) throw new Problem('There is no server in that. It needs a command or a URL.');
  return found;
}

/** The servers in whatever a README offers: an address, an install link, shell lines, or any client's config. */
export async function parsePaste(pasted: string, env: TerminalEnv): Promise<Found[]> {
  if (pasted.length > LIMITS.snippetCharacters)
    throw new Problem(
      `That is longer than ${formatNumber(LIMITS.snippetCharacters)} characters. Paste only the server’s part, or import the file.`,
    );
  const text = pasted
    .replace(/\r\n?/g, '\n')
    .replaceAll('\u00a0', ' ')
    .replace(/[\u200b\ufeff]/g, '');
  const found: Found[] = [];
  for (const block of blocksOf(text)) {
    // Shell lines beside a config only install its program or try it out.
    if (found.length === 0 || formatOf(block)) found.push(...(await fromBlock(block, env)));
  }
  // A README often gives the same server once for each client.
  const alike = Map.groupBy(found, ({ name, config }) =>
    canonicalJson([name, interpretServer('', asObject(config)).launch]),
  );
  return orRefused(
    [...alike.values()].flatMap((group) => group.slice(0, 1).map(withCautions).map(withPlaceholders)),
  );
}

/** An entry that is being edited keeps its values as they are written. */
export async function parseEdit(text: string, env: TerminalEnv): Promise<Found[]> {
  return formatOf(text) === 'JSON' ? orRefused(fromJson(text, asWritten)) : parsePaste(text, env);
}
