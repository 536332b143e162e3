import { basename, dirname, join } from 'node:path';
import { messageOf, Problem } from '#shared/base/failure';
import { asObject } from '#shared/json/json';
import type { Proposal, ProposedServer } from '#shared/servers/servers';
import { type SetupValues, valuesOf } from '#shared/servers/setup';
import type { Choices, ServerEditor } from '../adding/editor';
import { filesOf } from '../adding/imports';
import type { LocalLaunch } from '../config/server-config';
import type { Servers } from '../servers';
import { checkRanges, type Manifest } from './manifest';
import { type Installed, type Offer, offerOf } from './offer';
import { Shelf } from './shelf';
import { extensionsIn, fromFile, type Source } from './sources';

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
  offer ? { ...server, bundle: offer.facts, warnings: [...server.warnings, ...offer.warnings] } : server;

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

/** Installs, upgrades and removes bundles. Each is an ordinary entry in mcp.json, with a folder that Trefoil looks after. */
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
    this.#isInstalling = true;
    try {
      for (const { offer } of chosen)
        await this.#shelf.add(offer.folder, offer.source, offer.program).catch((error: unknown) => {
          throw new Problem(`${offer.facts.title} could not be unpacked. ${messageOf(error)}`);
        });
      editor.accept(id, names, { ...choices, values });
      this.#pending = undefined;
      for (const { offer, name, filled } of chosen) this.#keepReceipt(offer, name, filled);
    } finally {
      this.#isInstalling = false;
      for (const { offer } of chosen)
        for (const folder of [offer.folder, offer.earlier?.folder]) await this.#discardUnused(folder);
    }
  }

  /** Removes any server, and its bundle once it has stopped. */
  async remove(name: string): Promise<void> {
    const connection = this.services.servers.get(name);
    const folder = this.#launchOf(name)?.bundle;
    this.services.editor.remove(name);
    if (!folder) return;
    await connection.stop();
    await this.#discardUnused(folder);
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
  #installed(manifest: Manifest): Installed | undefined {
    const { servers, editor } = this.services;
    for (const name of servers.names) {
      const folder = this.#launchOf(name)?.bundle;
      const receipt = folder ? this.#shelf.receiptOf(folder).value : undefined;
      if (folder && receipt?.name === manifest.name && receipt.author === manifest.author.name)
        return { name, folder, receipt, entry: asObject(JSON.parse(editor.textOf(name))) };
    }
    return undefined;
  }

  #keepReceipt({ source, found, folder, ownVariables }: Offer, name: string, values: SetupValues): void {
    const { args = [], env = {} } = this.#launchOf(name) ?? {};
    const { manifest } = source;
    const plain = found.fields.filter(({ kind }) => kind !== 'secret');
    // A default inside this version's folder would be gone after an upgrade.
    const settings = plain
      .map(({ id }) => [id, values[id] ?? []] as const)
      .filter(([, all]) => !all.some((one) => one.startsWith(folder)));
    this.#shelf.receiptOf(folder).replace({
      name: manifest.name,
      author: manifest.author.name,
      version: manifest.version,
      settings: Object.fromEntries(settings),
      args,
      env: Object.fromEntries(Object.entries(env).filter(([variable]) => ownVariables.includes(variable))),
    });
  }

  async #discardUnused(folder?: string): Promise<void> {
    if (folder && !this.services.servers.names.some((name) => this.#launchOf(name)?.bundle === folder))
      await this.#shelf.remove(folder);
  }
}
