import { join } from 'node:path';
import { type Dispose, Emitter } from '#shared/emitter';
import { sameJson } from '#shared/json';
import { JsonFile } from '../store/json-file';
import { Connection, type ServerServices } from './connection';
import { interpretConfig, type ServerEntry } from './entry';
import { NotRun } from './operation';

/** The servers in mcp.json, kept running as the file changes. */
export class Servers {
  readonly changed = new Emitter();
  readonly resourceChanged = new Emitter<{ server: string; uri: string; certain: boolean }>();
  readonly file: JsonFile<ServerEntry[]>;
  #connections = new Map<string, Connection>();
  readonly #stopping = new Set<Promise<void>>();
  #subscriptions: Dispose[] = [];

  constructor(
    home: string,
    private readonly services: ServerServices,
  ) {
    this.file = new JsonFile(join(home, 'mcp.json'), interpretConfig, []);
  }

  get all(): Connection[] {
    return [...this.#connections.values()];
  }

  get ready(): Connection[] {
    return this.all.filter(({ status }) => status.state === 'ready');
  }

  get names(): string[] {
    return this.file.value.map(({ name }) => name);
  }

  get hasSample(): boolean {
    return this.file.value.some(({ launch }) => launch.kind === 'sample');
  }

  find(name: string): Connection | undefined {
    return this.#connections.get(name);
  }

  get(name: string): Connection {
    const connection = this.find(name);
    if (!connection) throw new NotRun(`There is no server called “${name}”.`, 'servers');
    return connection;
  }

  start(): void {
    this.#subscriptions = [this.file.changed.on(() => this.#reconcile()), this.file.watch()];
    this.#reconcile();
  }

  async close(): Promise<void> {
    for (const dispose of this.#subscriptions) dispose();
    await Promise.all([...this.#stopping, ...this.all.map((connection) => connection.stop())]);
  }

  #reconcile(): void {
    const previous = this.#connections;
    this.#connections = new Map(
      this.file.value.map((entry) => [entry.name, previous.get(entry.name) ?? this.#create(entry)]),
    );
    for (const entry of this.file.value) {
      const connection = this.get(entry.name);
      const relevant = ({ launch, disabled, roots }: ServerEntry): unknown => [launch, disabled, roots];
      const unchanged = previous.has(entry.name) && sameJson(relevant(entry), relevant(connection.entry));
      connection.entry = entry;
      if (!unchanged) connection.start();
    }
    for (const [name, connection] of previous) {
      if (this.#connections.has(name)) continue;
      const stopped: Promise<void> = connection.stop().finally(() => this.#stopping.delete(stopped));
      this.#stopping.add(stopped);
    }
    this.changed.emit();
  }

  #create(entry: ServerEntry): Connection {
    const connection = new Connection(entry, this.services);
    connection.changed.on(() => this.changed.emit());
    connection.resourceChanged.on((change) => this.resourceChanged.emit({ server: entry.name, ...change }));
    return connection;
  }
}
