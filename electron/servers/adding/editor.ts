import { randomUUID } from 'node:crypto';
import type { Found } from './found';
import { Emitter } from '#shared/base/emitter';
import { Problem } from '#shared/base/failure';
import { formatNumber } from '#shared/text/format';
import { asObject, canonicalJson, isObject, type JsonObject, sameJson } from '#shared/json/json';
import { LIMITS } from '#shared/base/limits';
import type { OtherClient, Proposal } from '#shared/servers/servers';
import type { WithoutKeyring } from '#shared/settings/settings';
import type { SetupField, SetupValues } from '#shared/servers/setup';
import type { Vault } from '../../store/secrets/vault';
import { sectionsOf } from '../config/config-file';
import { interpretServer, plainKey, type ServerConfig } from '../config/server-config';
import type { Servers } from '../servers';
import { referencesIn, vaultPrefix } from '../config/variables';
import { applyFields, fieldsFor, withValues } from './fields';
import { freeName } from './naming';
import { reviewOf } from './review';
import { extractSecrets } from './secrets';
import { computerObstacle } from '../sandbox/obstacles';
import { checkedSandbox, offerFor, sandboxKeys, withSandbox } from '../sandbox/offer';

interface Candidate {
  raw: JsonObject;
  secrets: Map<string, string>;
  fields: SetupField[];
  /** Secrets that were written in mcp.json, and stay there because nothing else would outlast a restart. */
  staying: Map<string, string[]>;
}

/** What the person chose in the review, beside the names. */
export interface Choices {
  /** For each proposed server. */
  values?: SetupValues[];
  sandboxes?: unknown[];
  withoutKeyring?: WithoutKeyring;
}

const keyed = (prefix: string, secrets: [string, string][]): [string, string][] =>
  secrets.map(([input, secret]) => [`${prefix}input ${input}`, secret]);

/**
 * Changes made in the app. They go through mcp.json, which stays the one source of truth. What is pasted or
 * imported waits here until the person has seen it, so that its secrets never have to go to the page.
 */
export class ServerEditor {
  /** Emitted just before the file changes, so that what is kept under a server's name can follow it. */
  readonly renaming = new Emitter<{ from: string; to: string }>();
  #pending?: { id: string; candidates: Candidate[]; replacing?: string };

  constructor(
    private readonly servers: Servers,
    private readonly vault: Vault,
    private readonly env: NodeJS.ProcessEnv,
    private readonly terminalEnv: () => Promise<NodeJS.ProcessEnv>,
  ) {}

  /** `name` is a new one for the server that is being replaced. */
  async proposePaste(text: string, replacing?: string, name?: string): Promise<Proposal> {
    const { parseEdit, parsePaste } = await import('./paste');
    const found = await (replacing === undefined ? parsePaste : parseEdit)(text, this.terminalEnv);
    if (replacing !== undefined && found.length > 1)
      throw new Problem('That holds several servers. Keep only this one.');
    return this.propose(
      name && name !== replacing ? found.map((one) => ({ ...one, name })) : found,
      replacing,
    );
  }

  async proposeClient(client: OtherClient, extensions?: Found[]): Promise<Proposal> {
    const { serversOfClient } = await import('./imports');
    return this.propose(await serversOfClient(client, this.env, extensions));
  }

  async proposeFile(path: string): Promise<Proposal> {
    const { serversInFile } = await import('./imports');
    const found = await serversInFile(path);
    if (found.length === 0) throw new Problem(`There are no servers in ${path}.`);
    return this.propose(found);
  }

  /** `names` has one for each proposed server, or null for one that is left out. */
  accept(
    id: string,
    names: (string | null)[],
    { values = [], sandboxes = [], withoutKeyring }: Choices = {},
  ): void {
    if (this.#pending?.id !== id) throw new Problem('That review is out of date. Start it again.');
    const { candidates, replacing } = this.#pending;
    const chosen = candidates.flatMap(({ raw, secrets, fields, staying }, index) => {
      const name = names[index]?.trim();
      if (name === undefined) return [];
      const filled = applyFields(
        withValues(withSandbox(raw, sandboxes[index]), staying),
        fields,
        values[index] ?? {},
      );
      const prefix = vaultPrefix(name, interpretServer(name, filled.config).launch);
      return [{ name, prefix, raw: filled.config, secrets: keyed(prefix, [...secrets, ...filled.secrets]) }];
    });
    const taken = this.servers.names.filter((name) => name !== replacing);
    for (const { name } of chosen) {
      if (!name) throw new Problem('Give each server a name.');
      if (taken.includes(name)) throw new Problem(`There is already a server called “${name}”.`);
      taken.push(name);
    }
    // Throws, before anything has changed, if the file is broken.
    this.servers.file.current();
    if (withoutKeyring) this.vault.keepWithoutKeyring(withoutKeyring);
    const [first] = chosen;
    if (first && replacing !== undefined && replacing !== first.name) this.#rename(replacing, first.name);
    this.vault.setAll(chosen.flatMap(({ secrets }) => secrets));
    if (first && replacing !== undefined) this.#replace(first.name, first.raw, first.prefix);
    else if (first) this.#insert(Object.fromEntries(chosen.map(({ name, raw }) => [name, raw])));
    this.#pending = undefined;
  }

  /** A server's config as JSON to edit. A secret that is written in the file moves to the keychain, if there is one. */
  textOf(name: string): string {
    return JSON.stringify(this.#current(name).raw, null, 2);
  }

  supply(name: string, values: Record<string, string>): void {
    const connection = this.servers.get(name);
    const prefix = vaultPrefix(name, connection.config.launch);
    this.vault.setAll(
      keyed(
        prefix,
        Object.entries(values).map(([input, secret]) => [input, secret.trim()]),
      ),
    );
    connection.start();
  }

  /** Deletes a server's saved secrets and restarts it, so that the person is asked for them again. */
  forgetSecrets(name: string): void {
    const connection = this.servers.get(name);
    this.vault.deleteAll(`${vaultPrefix(name, connection.config.launch)}input `);
    connection.start();
  }

  addSample(): void {
    if (!this.servers.hasSample)
      this.#insert({ [freeName('notebook', { kind: 'sample' }, this.servers.names)]: { type: 'sample' } });
  }

  remove(name: string): void {
    const { path, launch } = this.#config(name);
    this.servers.file.set(path, undefined);
    this.vault.deleteAll(vaultPrefix(name, launch));
  }

  switch(name: string, on: boolean): void {
    const { path } = this.#config(name);
    const switches = Object.keys(this.#written(name)).filter((key) => /^(dis|en)abled$/.test(plainKey(key)));
    this.servers.file.setAll([
      ...switches.map((key) => ({ path: [...path, key], value: undefined })),
      { path: [...path, 'disabled'], value: on ? undefined : true },
    ]);
  }

  /** Null takes the sandbox away. */
  sandbox(name: string, choice: unknown): void {
    const [key = 'sandbox'] = sandboxKeys(this.#written(name));
    this.servers.file.set(
      [...this.#config(name).path, key],
      choice === null ? undefined : checkedSandbox(choice),
    );
  }

  shareFolders(name: string, folders: string[], shared: boolean): void {
    const { path, roots } = this.#config(name);
    const now = [...roots.filter((root) => !folders.includes(root)), ...(shared ? folders : [])];
    this.servers.file.set([...path, 'roots'], now.length > 0 ? now : undefined);
  }

  propose(found: Found[], replacing?: string): Proposal {
    if (found.length > LIMITS.serversPerImport)
      throw new Problem(
        `That holds more than ${formatNumber(LIMITS.serversPerImport)} servers, which is the limit.`,
      );
    const taken = [...this.servers.names];
    const known = new Set(
      taken.map((name) => canonicalJson(interpretServer(name, this.#current(name).raw).launch)),
    );
    const onComputer = computerObstacle(process.env);
    const kept = replacing === undefined ? [] : this.#current(replacing).secrets;
    const mustStay =
      replacing !== undefined && this.vault.storage === 'memory'
        ? [...extractSecrets(this.#written(replacing)).secrets.keys()]
        : [];
    const reviewed = found.map(({ name: given, config, notes = [], fields: declared = [] }) => {
      const { config: raw, secrets: typed } = extractSecrets(
        asObject(JSON.parse(JSON.stringify(config ?? null))),
      );
      const read = interpretServer('', isObject(config) ? raw : config);
      const secrets = new Map([...kept, ...typed]);
      const fields = fieldsFor(raw, declared, secrets);
      const staying = new Map(mustStay.map((input) => [input, [secrets.get(input) ?? '']]));
      for (const input of mustStay) secrets.delete(input);
      const name = replacing === undefined ? freeName(given, read.launch, taken) : (given ?? replacing);
      const launch = canonicalJson(read.launch);
      const duplicate = replacing === undefined && known.has(launch);
      taken.push(name);
      known.add(launch);
      const review = {
        ...reviewOf({ ...read, name, notes: [...read.notes, ...notes] }, secrets),
        fields,
        duplicate,
        sandbox: offerFor(read, onComputer),
      };
      return { raw, secrets, fields, staying, review };
    });
    this.#pending = { id: randomUUID(), candidates: reviewed, replacing };
    return {
      id: this.#pending.id,
      replacing,
      servers: reviewed.map(({ review }) => review),
    };
  }

  #config(name: string): ServerConfig {
    return this.servers.get(name).config;
  }

  #written(name: string): JsonObject {
    return this.#config(name).path.reduce(
      (parent, key) => asObject(parent[key]),
      this.servers.file.current(),
    );
  }

  #current(name: string): Pick<Candidate, 'raw' | 'secrets'> {
    const { launch } = this.#config(name);
    const { config: raw, secrets } = extractSecrets(this.#written(name));
    for (const { name: input, isInput } of referencesIn(launch)) {
      const secret = isInput ? this.vault.get(`${vaultPrefix(name, launch)}input ${input}`) : undefined;
      if (secret !== undefined) secrets.set(input, secret);
    }
    return { raw, secrets };
  }

  #insert(configs: Record<string, JsonObject>): void {
    const { file } = this.servers;
    const [section] = sectionsOf(file.current());
    if (section) file.append(section.path, configs);
    else file.set(['mcpServers'], configs);
  }

  #rename(from: string, to: string): void {
    const { path, launch } = this.#config(from);
    this.renaming.emit({ from, to });
    this.vault.copyAll(vaultPrefix(from, launch), vaultPrefix(to, launch));
    this.servers.file.renameKey(path, to);
    this.vault.deleteAll(vaultPrefix(from, launch));
  }

  /** Writes only the keys that changed, so that the comments on the other keys stay in mcp.json. */
  #replace(name: string, raw: JsonObject, prefix: string): void {
    const { path, launch } = this.#config(name);
    const before = this.#written(name);
    const changed = Object.keys({ ...before, ...raw }).filter((key) => !sameJson(before[key], raw[key]));
    this.servers.file.setAll(
      Object.keys(before).length === 0
        ? [{ path, value: raw }]
        : changed.map((key) => ({ path: [...path, key], value: raw[key] })),
    );
    if (vaultPrefix(name, launch) !== prefix) this.vault.deleteAll(vaultPrefix(name, launch));
    // A changed secret leaves mcp.json as it was, so the file's watcher would not restart the server.
    if (sameJson(launch, this.#config(name).launch)) this.servers.get(name).start();
  }
}
