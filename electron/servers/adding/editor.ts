import { randomUUID } from 'node:crypto';
import { Emitter } from '#shared/base/emitter';
import { messageOf, Problem } from '#shared/base/failure';
import { formatNumber } from '#shared/text/format';
import { asObject, canonicalJson, type JsonObject, sameJson } from '#shared/json/json';
import { LIMITS } from '#shared/base/limits';
import type { OtherClient, Proposal, ProposedServer } from '#shared/servers/servers';
import type { WithoutKeyring } from '#shared/settings/settings';
import type { SetupValues } from '#shared/servers/setup';
import type { Vault } from '../../store/secrets/vault';
import { sectionsOf } from '../config/config-file';
import { interpretServer, plainKey, type ServerConfig } from '../config/server-config';
import type { Servers } from '../servers';
import { referencesIn, vaultPrefix } from '../config/variables';
import { computerObstacle } from '../sandbox/obstacles';
import { withSandbox } from '../sandbox/offer';
import { escapedFor } from './secret-places';
import type { Found } from './found';
import { type Candidate, candidateOf, finish, revised, type Setting } from './candidate';
import { freeName } from './naming';
import { type Extracted, extractSecrets } from './secrets';
import { endSignIns } from './sign-ins';

interface Pending {
  id: string;
  candidates: Candidate[];
  setting: Setting;
  /** The server that is being replaced, and its revision when the review began. */
  replacing?: string;
  revision?: number;
}

/** What the person chose in the review, beside the names. */
export interface Choices {
  /** For each proposed server. */
  values?: SetupValues[];
  edits?: Record<string, string>[];
  sandboxes?: unknown[];
  withoutKeyring?: WithoutKeyring;
}

const OUT_OF_DATE = 'That review is out of date. Start it again.';

const keyed = (prefix: string, secrets: [string, string][]): [string, string][] =>
  secrets.map(([input, secret]) => [`${prefix}input ${input}`, secret]);

/**
 * Changes made in the app. They go through mcp.json, which stays the one source of truth. What is pasted or
 * imported waits here until the person has seen it, so that its secrets never have to go to the page.
 */
export class ServerEditor {
  /** Emitted just before the file changes, so that what is kept under a server's name can follow it. */
  readonly renaming = new Emitter<{ from: string; to: string }>();
  #pending?: Pending;

  constructor(
    private readonly servers: Servers,
    private readonly vault: Vault,
    private readonly env: NodeJS.ProcessEnv,
    private readonly terminalEnv: () => Promise<NodeJS.ProcessEnv>,
    private readonly fetch: typeof globalThis.fetch,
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

  /** Changes values of one proposed server, and gives its review afresh. */
  revise(id: string, index: number, edits: Record<string, string>): ProposedServer {
    const { candidates, setting } = this.#pendingReview(id);
    const candidate = candidates[index];
    if (!candidate) throw new Problem(OUT_OF_DATE);
    return (candidates[index] = revised(candidate, edits, setting)).review;
  }

  /** `names` has one for each proposed server, or null for one that is left out. */
  accept(
    id: string,
    names: (string | null)[],
    { values = [], edits = [], sandboxes = [], withoutKeyring }: Choices = {},
  ): void {
    const { candidates, setting, replacing } = this.#pendingReview(id);
    const chosen = candidates.flatMap((candidate, index) => {
      const name = names[index]?.trim();
      if (name === undefined) return [];
      const edited = revised(candidate, edits[index] ?? {}, setting);
      const { config, secrets } = finish(edited, values[index] ?? {}, sandboxes[index], setting);
      const prefix = vaultPrefix(name, interpretServer(name, config).launch);
      return [{ name, prefix, raw: config, secrets: keyed(prefix, [...secrets]) }];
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
    return JSON.stringify(this.#current(name).config, null, 2);
  }

  /** A blank never replaces a secret, and stands for one only where mcp.json calls that optional. */
  supply(name: string, values: Record<string, string>): void {
    const connection = this.servers.get(name);
    const { secrets: saved } = this.#current(name);
    const given = Object.entries(values)
      .map(([input, secret]): [string, string] => [
        input,
        escapedFor(connection.config.launch, input, secret.trim()),
      ])
      .filter(([input, secret]) => secret || !saved.has(input));
    for (const [input, secret] of given)
      if (!secret && !/\boptional\b/i.test(this.servers.file.value.inputs.get(input) ?? ''))
        throw new Problem(
          `Fill in “${input}”. If the server does not need it, edit its entry and take it out.`,
        );
    this.vault.setAll(keyed(vaultPrefix(name, connection.config.launch), given));
    connection.start();
  }

  addSample(): void {
    if (!this.servers.hasSample)
      this.#insert({ [freeName('notebook', { kind: 'sample' }, this.servers.names)]: { type: 'sample' } });
  }

  /** The entry goes at once. This settles when the server has stopped, and its sign-in is revoked. */
  async remove(name: string): Promise<void> {
    const connection = this.servers.get(name);
    const prefix = vaultPrefix(name, connection.config.launch);
    this.servers.file.set(connection.config.path, undefined);
    this.vault.deleteAll(`${prefix}input `);
    // The session is ended first, because that takes the token.
    await connection.stop();
    await endSignIns(this.vault, prefix, this.fetch).catch(() => {
      throw new Problem(
        `${name} is removed, but its provider did not confirm that you are signed out. Remove Trefoil’s access in your account there.`,
      );
    });
  }

  switch(name: string, on: boolean): void {
    const { path } = this.#config(name);
    const switches = Object.keys(this.#written(name)).filter((key) => /^(dis|en)abled$/.test(plainKey(key)));
    this.servers.file.setAll([
      ...switches.map((key) => ({ path: [...path, key], value: undefined })),
      { path: [...path, 'disabled'], value: on ? undefined : true },
    ]);
  }

  watch(name: string, on: boolean): void {
    this.servers.file.set([...this.#config(name).path, 'watch'], on || undefined);
  }

  /** Null switches the sandbox off, and its limits are saved. */
  sandbox(name: string, choice: unknown): void {
    this.#write(name, withSandbox(this.#written(name), choice, this.servers.history.lastSandboxOf(name)));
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
      taken.map((name) => canonicalJson(interpretServer(name, this.#current(name).config).launch)),
    );
    const setting: Setting = {
      onComputer: computerObstacle(process.env),
      data: this.servers.home,
      ...(replacing !== undefined && this.#inheritance(replacing)),
    };
    const candidates = found.map((one) => {
      const candidate = candidateOf(one, setting);
      const name =
        replacing === undefined ? freeName(one.name, candidate.launch, taken) : (one.name ?? replacing);
      const launch = canonicalJson(candidate.launch);
      const duplicate = replacing === undefined && known.has(launch);
      taken.push(name);
      known.add(launch);
      return { ...candidate, review: { ...candidate.review, name, duplicate } };
    });
    const revision = replacing === undefined ? undefined : this.servers.history.revisionOf(replacing);
    this.#pending = { id: randomUUID(), candidates, setting, replacing, revision };
    return { id: this.#pending.id, replacing, servers: candidates.map(({ review }) => review) };
  }

  #pendingReview(id: string): Pending {
    if (this.#pending?.id !== id) throw new Problem(OUT_OF_DATE);
    const { replacing, revision } = this.#pending;
    this.servers.file.reload();
    if (replacing !== undefined && revision !== this.servers.history.revisionOf(replacing))
      throw new Problem(
        `${replacing} has changed since this review began, and saving would undo that. Start again.`,
      );
    return this.#pending;
  }

  /** What a new entry gets from the one that it replaces. */
  #inheritance(name: string): Partial<Setting> {
    const { launch } = this.#config(name);
    const isForgetful = this.vault.storage === 'memory';
    return {
      kept: this.#current(name).secrets,
      mustStay: isForgetful ? [...extractSecrets(this.#written(name)).secrets.keys()] : [],
      former: launch.kind === 'local' ? launch.sandbox : undefined,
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

  #current(name: string): Extracted {
    const { launch } = this.#config(name);
    const { config, secrets } = extractSecrets(this.#written(name));
    for (const { name: input, isInput } of referencesIn(launch)) {
      const secret = isInput ? this.vault.get(`${vaultPrefix(name, launch)}input ${input}`) : undefined;
      if (secret !== undefined) secrets.set(input, secret);
    }
    return { config, secrets };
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
  #write(name: string, raw: JsonObject): void {
    const { path } = this.#config(name);
    const before = this.#written(name);
    const changed = Object.keys({ ...before, ...raw }).filter((key) => !sameJson(before[key], raw[key]));
    this.servers.file.setAll(
      Object.keys(before).length === 0
        ? [{ path, value: raw }]
        : changed.map((key) => ({ path: [...path, key], value: raw[key] })),
    );
  }

  #replace(name: string, raw: JsonObject, prefix: string): void {
    const connection = this.servers.get(name);
    const { launch } = connection.config;
    this.#write(name, raw);
    const old = vaultPrefix(name, launch);
    if (old !== prefix) {
      endSignIns(this.vault, old, this.fetch).catch((error: unknown) =>
        connection.log.add('status', `Sign-out from its earlier address: ${messageOf(error)}`),
      );
      this.vault.deleteAll(old);
    }
    // A changed secret leaves mcp.json as it was, so the file's watcher would not restart the server.
    if (sameJson(launch, this.#config(name).launch)) connection.start();
  }
}
