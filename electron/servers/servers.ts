import { join } from 'node:path';
import { type Dispose, Emitter } from '#shared/base/emitter';
import { sameJson } from '#shared/json/json';
import { JsonFile } from '../store/settings/json-file';
import { watchSource } from './source-watch';
import { type ConfigFile, interpretConfigFile, NO_SERVERS } from './config/config-file';
import { EntryHistory } from './config/history';
import { Connection, type ServerServices } from './connection';
import type { ServerConfig } from './config/server-config';
import { NotRun } from './session/operation';

/** The servers in mcp.json, kept running as the file changes. */
export class Servers {
  readonly changed = new Emitter();
  readonly resourceChanged = new Emitter<{ server: string; uri: string; certain: boolean }>();
  readonly file: JsonFile<ConfigFile>;
  readonly history = new EntryHistory();
  #connections = new Map<string, Connection>();
  readonly #stopping = new Set<Promise<void>>();
  #subscriptions: Dispose[] = [];
  #watches: Dispose[] = [];
  #go?: Promise<void>;

  constructor(
    readonly home: string,
    private readonly services: ServerServices,
  ) {
    this.file = new JsonFile(join(home, 'mcp.json'), interpretConfigFile, NO_SERVERS);
  }

  get all(): Connection[] {
    return [...this.#connections.values()];
  }

  get ready(): Connection[] {
    return this.all.filter(({ status }) => status.state === 'ready');
  }

  get names(): string[] {
    return this.file.value.configs.map(({ name }) => name);
  }

  get hasSample(): boolean {
    return this.file.value.configs.some(({ launch }) => launch.kind === 'sample');
  }

  find(name: string): Connection | undefined {
    return this.#connections.get(name);
  }

  get(name: string): Connection {
    const connection = this.find(name);
    if (!connection) throw new NotRun(`There is no server called “${name}”.`, 'servers');
    return connection;
  }

  /** Throws, saying why, unless the server is connected. */
  running(name: string): Connection {
    const connection = this.get(name);
    connection.assertRunning();
    return connection;
  }

  /** The servers show as starting at once, and are launched when `go` settles. */
  start(go?: Promise<void>): void {
    this.#go = go;
    this.#subscriptions = [this.file.changed.on(() => this.#reconcile()), this.file.watch()];
    this.#reconcile();
  }

  wake(): void {
    for (const connection of this.all) connection.wake();
  }

  async close(): Promise<void> {
    for (const dispose of [...this.#subscriptions, ...this.#watches]) dispose();
    await Promise.all([...this.#stopping, ...this.all.map((connection) => connection.stop())]);
  }

  #reconcile(): void {
    this.history.note(this.file.value);
    const previous = this.#connections;
    this.#connections = new Map(
      this.file.value.configs.map((config) => [
        config.name,
        previous.get(config.name) ?? this.#create(config),
      ]),
    );
    for (const config of this.file.value.configs) {
      const connection = this.get(config.name);
      const relevant = ({ launch, disabled, roots, protocol }: ServerConfig): unknown => [
        launch,
        disabled,
        roots,
        protocol,
      ];
      const unchanged = previous.has(config.name) && sameJson(relevant(config), relevant(connection.config));
      if (!sameJson(config.launch, connection.config.launch)) connection.about = undefined;
      connection.config = config;
      if (unchanged) continue;
      connection.authorization?.cancel();
      connection.authorization = undefined;
      connection.start();
    }
    for (const [name, connection] of previous) {
      if (this.#connections.has(name)) continue;
      const stopped: Promise<void> = connection.stop().finally(() => this.#stopping.delete(stopped));
      this.#stopping.add(stopped);
    }
    this.#watchSources();
    this.changed.emit();
  }

  #watchSources(): void {
    for (const dispose of this.#watches) dispose();
    this.#watches = this.all.flatMap((connection) => {
      const { launch, watch, disabled } = connection.config;
      if (!watch || disabled || launch.kind !== 'local') return [];
      return watchSource(launch, () => {
        connection.log.add('status', 'Its files have changed, so it is restarting.');
        connection.start();
      });
    });
  }

  #create(config: ServerConfig): Connection {
    const connection = new Connection(config, this.services, this.#go);
    connection.changed.on(() => this.changed.emit());
    connection.resourceChanged.on((change) => this.resourceChanged.emit({ server: config.name, ...change }));
    return connection;
  }
}
