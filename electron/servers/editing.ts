import { existsSync } from 'node:fs';
import { Problem } from '#shared/failure';
import { asObject, type JsonObject } from '#shared/json';
import type { ServerForm } from '#shared/servers';
import { splitCommandLine } from './resolve';
import type { Servers } from './servers';

const SAMPLE_NAME = 'notebook';

function readPairs(lines: string, example: string): Record<string, string> | undefined {
  const pairs = lines
    .split(/\r?\n/)
    .filter((line) => line.trim() !== '')
    .map((line, index) => {
      const [, name, value = ''] = /^\s*(?:export\s+)?([\w.-]+)\s*[=:]\s*(.*?)\s*$/.exec(line) ?? [];
      if (!name) throw new Problem(`Line ${index + 1} should look like ${example}.`);
      return [name, value.replace(/^(["'])(.*)\1$/, '$2')] as const;
    });
  return pairs.length > 0 ? Object.fromEntries(pairs) : undefined;
}

function entryFrom({ target, variables }: ServerForm): JsonObject {
  const text = target.trim();
  if (/^https?:\/\//i.test(text))
    return { type: 'http', url: text, headers: readPairs(variables, 'Header: value') };
  const [command, ...args] = existsSync(text) ? [text] : splitCommandLine(text);
  if (!command) throw new Problem('Enter the command that starts the server, or its URL.');
  return { command, args, env: readPairs(variables, 'NAME=value') };
}

/** Changes made in the app. They go through mcp.json, which stays the one source of truth. */
export class ServerEditor {
  constructor(private readonly servers: Servers) {}

  add(form: ServerForm): void {
    const name = form.name.trim();
    if (!name) throw new Problem('Give the server a name.');
    this.#insert(name, entryFrom(form));
  }

  addSample(): void {
    if (this.servers.hasSample) return;
    this.#insert(this.servers.names.includes(SAMPLE_NAME) ? `sample-${SAMPLE_NAME}` : SAMPLE_NAME, {
      type: 'sample',
    });
  }

  remove(name: string): void {
    this.#set(name, [], undefined);
  }

  switch(name: string, on: boolean): void {
    this.#set(name, ['disabled'], on ? undefined : true);
  }

  shareFolder(name: string, folder: string, shared: boolean): void {
    const others = this.servers.get(name).entry.roots.filter((root) => root !== folder);
    const roots = shared ? [...others, folder] : others;
    this.#set(name, ['roots'], roots.length > 0 ? roots : undefined);
  }

  #insert(name: string, entry: JsonObject): void {
    const { file } = this.servers;
    const json = file.current();
    if (this.servers.names.includes(name)) throw new Problem(`There is already a server called “${name}”.`);
    const section = json.servers && !json.mcpServers ? 'servers' : 'mcpServers';
    if (Object.keys(asObject(json[section])).length === 0 && json[section] === null) file.set([section], {});
    file.set([section, name], entry);
  }

  #set(name: string, path: string[], value: unknown): void {
    this.servers.file.set([this.servers.get(name).entry.section, name, ...path], value);
  }
}
