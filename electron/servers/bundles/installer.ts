import { basename, dirname, join } from 'node:path';
import { messageOf, Problem } from '#shared/base/failure';
import { asObject, sameJson } from '#shared/json/json';
import type { BundleSettings } from '#shared/servers/bundles';
import type { Proposal, ProposedServer } from '#shared/servers/servers';
import { type SetupField, type SetupValues, valuesOf } from '#shared/servers/setup';
import type { Choices, ServerEditor } from '../adding/editor';
import { filesOf } from '../adding/imports';
import type { LocalLaunch } from '../config/server-config';
import type { Servers } from '../servers';
import { checkRanges, type Command, commandOf, fieldsOf, type Manifest } from './manifest';
import { type Installed, type Offer, offerOf } from './offer';
import { changedFields, mentions, reopened, sandboxAfter } from './settings';
import { Shelf } from './shelf';
import { extensionsIn, fromFile, holds, manifestIn, type Source } from './sources';

/** A review that was cancelled must not keep its file in memory for good. */
const REVIEW_MS = 3_600_000;

export interface BundleServices {
  home: string;
  env: NodeJS.ProcessEnv;
  terminalEnv: () => Promise<NodeJS.ProcessEnv>;
  servers: Servers;
  editor: ServerEditor;
}

const shown = (server: ProposedServer, offer?: Offer): ProposedServer =>
  offer
    ? { ...server, values: [], bundle: offer.facts, warnings: [...server.warnings, ...offer.warnings] }
    : server;

/** What was typed, or else the default. A secret that is left empty is the imported one. */
function valuesFor({ found, source }: Offer, typed: SetupValues = {}): SetupValues {
  const filled = found.fields.map((field): [string, string[]] => {
    const values = valuesOf(field, typed);
    return [
      field.id,
      field.kind === 'secret' && values.length === 0 ? (source.settings?.[field.id] ?? []) : values,
    ];
  });
  return { ...typed, ...Object.fromEntries(filled) };
}

/** For a receipt, which holds no secret. A default inside the bundle's folder is left for the next version to give. */
function answersTo(
  fields: SetupField[],
  values: SetupValues,
  manifest: Manifest,
  folder: string,
): SetupValues {
  const presets = fieldsOf(manifest, folder, {});
  const isOwnDefault = (id: string, all: string[]): boolean =>
    all.some((one) => one.startsWith(folder)) && sameJson(all, presets.find((one) => one.id === id)?.default);
  return Object.fromEntries(
    fields
      .filter(({ kind }) => kind !== 'secret')
      .map((field) => [field.id, valuesOf(field, values)] as const)
      .filter(([id, all]) => !isOwnDefault(id, all)),
  );
}

/** Installs, upgrades, configures and removes bundles. Each is an ordinary entry in mcp.json, with a folder that Trefoil looks after. */
export class BundleInstaller {
  readonly #shelf: Shelf;
  /** `offers` has a place for each proposed server, and is gone once the review is too old. */
  #pending?: { id: string; offers?: (Offer | undefined)[] };
  #expiry?: NodeJS.Timeout;
  #isInstalling = false;

  constructor(private readonly services: BundleServices) {
    this.#shelf = new Shelf(join(services.home, 'bundles'));
  }

  async propose(path: string, bytes?: Uint8Array): Promise<Proposal> {
    try {
      const source = await fromFile(bytes ?? path);
      const offer = await this.#offer(source, this.#installed(source.manifest));
      const { id, servers } = this.services.editor.propose([offer.found], offer.earlier?.name);
      this.#await(id, [offer]);
      return { id, servers: servers.map((server) => shown(server, offer)) };
    } catch (error) {
      throw new Problem(`${basename(path)} cannot be installed. ${messageOf(error)}`);
    }
  }

  /** Its extensions, and then the servers in its config file. */
  async proposeClaudeDesktop(): Promise<Proposal> {
    const { editor, env } = this.services;
    const folders = filesOf('Claude Desktop', env).map((file) => dirname(file));
    const extensions = (await Promise.all(folders.map(extensionsIn))).flat();
    const read = await Promise.all(
      extensions.map(async (source) =>
        'problem' in source
          ? source
          : this.#offer(source).catch((error: unknown) => ({
              name: source.manifest.name,
              problem: messageOf(error),
            })),
      ),
    );
    const known = read.map((one) => 'source' in one && this.#installed(one.source.manifest));
    const proposal = await editor.proposeClient(
      'Claude Desktop',
      read.map((one) => ('found' in one ? one.found : { name: one.name, config: {} })),
    );
    this.#await(
      proposal.id,
      read.map((one) => ('found' in one ? one : undefined)),
    );
    const servers = proposal.servers.map((server, index) => {
      const one = read[index];
      if (!one) return server;
      return 'found' in one
        ? { ...shown(server, one), duplicate: Boolean(known[index]) }
        : { ...server, problem: one.problem };
    });
    return { ...proposal, servers };
  }

  /** Accepts any review. Its bundles are unpacked first, and are deleted again if anything fails. */
  async accept(id: string, names: (string | null)[], choices: Choices = {}): Promise<void> {
    const { editor } = this.services;
    if (this.#pending?.id !== id) {
      editor.accept(id, names, choices);
      return;
    }
    const { offers } = this.#pending;
    if (!offers) throw new Problem('That review is out of date. Start it again.');
    if (this.#isInstalling) throw new Problem('A bundle is still being installed. Try again in a moment.');
    const values = names.map((_, index) => {
      const [offer, typed = {}] = [offers[index], choices.values?.[index]];
      return offer ? valuesFor(offer, typed) : typed;
    });
    const chosen = offers.flatMap((offer, index) => {
      const name = names[index]?.trim();
      return offer && name !== undefined ? [{ offer, name, filled: values[index] ?? {} }] : [];
    });
    for (const { offer, filled } of chosen) checkRanges(offer.source.manifest, filled);
    const sandboxes = offers.map((offer, index) => {
      const choice = choices.sandboxes?.[index];
      return offer?.earlier && choice === undefined
        ? sandboxAfter(offer.found.config, offer.found.fields, values[index] ?? {})
        : choice;
    });
    this.#isInstalling = true;
    try {
      for (const { offer } of chosen)
        await this.#shelf.add(offer.folder, offer.source, offer.program).catch((error: unknown) => {
          throw new Problem(`${offer.facts.title} could not be unpacked. ${messageOf(error)}`);
        });
      for (const { offer } of chosen) await this.#takeOver(offer);
      editor.accept(id, names, { ...choices, values, sandboxes });
      this.#pending = undefined;
      for (const { offer, name, filled } of chosen) this.#keepReceipt(offer, name, filled);
    } finally {
      this.#isInstalling = false;
      for (const { offer } of chosen) {
        // If it was stopped for an upgrade that then failed, the earlier version runs again.
        const connection = offer.earlier && this.services.servers.find(offer.earlier.name);
        if (connection?.status.state === 'off') connection.start();
        await this.#discardUnused(this.#isUsed(offer.folder) ? offer.earlier?.folder : offer.folder);
      }
    }
  }

  async settingsOf(name: string): Promise<BundleSettings> {
    const { entry, receipt, fields, template } = await this.#configurable(name);
    const isEdited = mentions(template.args, fields) && !sameJson(entry.args, receipt.args);
    return {
      fields: fields.map((field) =>
        field.kind === 'secret' && mentions(entry, [field])
          ? { ...field, required: false, description: 'Leave it empty to keep the one that is saved.' }
          : field,
      ),
      warning: isEdited
        ? 'You changed its arguments in mcp.json. Changing a setting that is among them replaces them all.'
        : undefined,
    };
  }

  /** Rewrites only the parts of the entry that a changed setting is in, and its sandbox. */
  async configure(name: string, values: SetupValues): Promise<void> {
    const { editor } = this.services;
    const { folder, entry, receipt, manifest, fields, template } = await this.#configurable(name);
    const installedAt = receipt.installedAt ?? (await this.#shelf.installedAt(folder));
    checkRanges(manifest, values);
    const changed = changedFields(fields, values);
    const config = reopened(entry, template, changed);
    const { id } = editor.propose(
      [{ config, fields: fields.filter((one) => mentions(config, [one])) }],
      name,
    );
    editor.accept(id, [name], { values: [values], sandboxes: [sandboxAfter(entry, fields, values)] });
    const { args = [], env = {} } = this.#launchOf(name) ?? {};
    const rewritten = Object.entries(env).filter(([variable]) =>
      mentions(template.env[variable] ?? '', changed),
    );
    this.#shelf.receiptOf(folder).replace({
      ...receipt,
      installedAt,
      settings: answersTo(fields, values, manifest, folder),
      args: mentions(template.args, changed) ? args : receipt.args,
      env: { ...receipt.env, ...Object.fromEntries(rewritten) },
    });
  }

  /** Removes any server, and its bundle once it has stopped. */
  async remove(name: string): Promise<void> {
    const folder = this.#launchOf(name)?.bundle;
    await this.services.editor.remove(name);
    await this.#discardUnused(folder);
  }

  /** The earlier version is stopped first, so that it saves nothing after its data has been copied. */
  async #takeOver(offer: Offer): Promise<void> {
    const { earlier, facts } = offer;
    if (!earlier) return;
    await this.services.servers.find(earlier.name)?.stop();
    await this.#shelf.carry(earlier, offer).catch((error: unknown) => {
      throw new Problem(
        `What ${facts.title} has saved could not be copied, so it stays as it was. ${messageOf(error)}`,
      );
    });
  }

  async #configurable(
    name: string,
  ): Promise<Installed & { manifest: Manifest; fields: SetupField[]; template: Command }> {
    const manifest = await manifestIn(this.#launchOf(name)?.bundle ?? '').catch(() => undefined);
    const installed = this.#installedAs(name);
    if (!manifest || !installed)
      throw new Problem(
        'Its bundle’s files are missing or damaged. Open the bundle again, or edit its entry.',
      );
    const { folder, receipt } = installed;
    const fields = fieldsOf(manifest, folder, receipt.settings).map((field) =>
      // A secret's default must not take the place of the one that is saved.
      field.kind === 'secret' ? { ...field, default: [] } : field,
    );
    return {
      ...installed,
      manifest,
      fields,
      template: commandOf(manifest, folder, (path) => holds(folder, path)),
    };
  }

  async #offer(source: Source, earlier?: Installed): Promise<Offer> {
    return offerOf(
      source,
      this.#shelf.newFolder(source.manifest.name),
      await this.services.terminalEnv(),
      earlier,
    );
  }

  #await(id: string, offers: (Offer | undefined)[]): void {
    this.#pending = { id, offers };
    clearTimeout(this.#expiry);
    this.#expiry = setTimeout(() => delete this.#pending?.offers, REVIEW_MS).unref();
  }

  #launchOf(name: string): LocalLaunch | undefined {
    const launch = this.services.servers.find(name)?.config.launch;
    return launch?.kind === 'local' ? launch : undefined;
  }

  /** Another author's bundle of the same name is another server, and gets none of this one's secrets. */
  #installed({ name, author }: Manifest): Installed | undefined {
    return this.services.servers.names
      .map((server) => this.#installedAs(server))
      .find((one) => one?.receipt.name === name && one.receipt.author === author.name);
  }

  #installedAs(name: string): Installed | undefined {
    const folder = this.#launchOf(name)?.bundle;
    const receipt = folder ? this.#shelf.receiptOf(folder).value : undefined;
    if (!folder || !receipt) return undefined;
    return { name, folder, receipt, entry: asObject(JSON.parse(this.services.editor.textOf(name))) };
  }

  #keepReceipt({ source, found, folder, ownVariables }: Offer, name: string, values: SetupValues): void {
    const { args = [], env = {} } = this.#launchOf(name) ?? {};
    const { manifest } = source;
    this.#shelf.receiptOf(folder).replace({
      name: manifest.name,
      author: manifest.author.name,
      version: manifest.version,
      installedAt: Date.now(),
      settings: answersTo(found.fields, values, manifest, folder),
      args,
      env: Object.fromEntries(Object.entries(env).filter(([variable]) => ownVariables.includes(variable))),
    });
  }

  #isUsed(folder: string): boolean {
    return this.services.servers.names.some((name) => this.#launchOf(name)?.bundle === folder);
  }

  async #discardUnused(folder?: string): Promise<void> {
    if (folder && !this.#isUsed(folder)) await this.#shelf.remove(folder);
  }
}
