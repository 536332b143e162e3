import { join } from 'node:path';
import { z } from 'zod';
import { stringifyJson } from '#shared/json/exact-json';
import { JsonFile } from './settings/json-file';
import type { Database } from './sqlite/database';
import { saveIfPossible } from './sqlite/faults';

const grant = z.object({
  server: z.string(),
  tool: z.string(),
  /** What its rule has in brackets. */
  condition: z.string().optional(),
  /** The tool as it was defined, from a server as it was started. */
  subject: z.unknown(),
});
const grantsFile = z.object({
  grants: z.record(z.string(), grant).default({}),
  /** How each trusted server was started when the person trusted it. */
  trust: z.record(z.string(), z.unknown()).default({}),
});

/** An "Always allow", with what the person saw when they chose it. */
export type Grant = z.infer<typeof grant>;

const keyOf = ({ server, tool, condition }: Grant): string =>
  stringifyJson([server, tool, ...(condition ? [condition] : [])]);

/**
 * What each "Always allow" and each trust was given to. Without this record a rule would pass for one written by hand,
 * and cover its tool however that changed. So it outlives the rule, and has a copy in grants.json in case the database is lost.
 */
export class Grants {
  readonly copy: JsonFile<z.infer<typeof grantsFile>>;
  readonly #grants: Map<string, Grant>;
  readonly #trust: Map<string, unknown>;

  constructor(
    home: string,
    private readonly database: Database,
  ) {
    this.copy = JsonFile.ownedByApp(join(home, 'grants.json'), grantsFile);
    const { grants, trust } = this.copy.value;
    const rows = database.all<Required<Grant> & { body: unknown }>('SELECT * FROM grants');
    const stored = rows.map(({ body, condition, ...name }) => ({
      ...name,
      condition: condition || undefined,
      subject: body,
    }));
    const trusted = database.all<{ server: string; body: unknown }>('SELECT * FROM trusted_servers');
    this.#grants = new Map([...Object.values(grants), ...stored].map((one) => [keyOf(one), one]));
    this.#trust = new Map([
      ...Object.entries(trust),
      ...trusted.map(({ server, body }) => [server, body] as const),
    ]);
    const counts = [stored.length + trusted.length, Object.keys(grants).length + Object.keys(trust).length];
    if (Math.min(...counts) < this.#grants.size + this.#trust.size) saveIfPossible(() => this.#save());
  }

  get all(): Grant[] {
    return [...this.#grants.values()];
  }

  trustedLaunch(server: string): unknown {
    return this.#trust.get(server);
  }

  add(grants: Grant[], trust: (readonly [server: string, launch: unknown])[] = []): void {
    for (const added of grants) this.#grants.set(keyOf(added), added);
    for (const [server, launch] of trust) this.#trust.set(server, launch);
    this.#save();
  }

  remove(grants: Grant[]): void {
    for (const removed of grants) this.#grants.delete(keyOf(removed));
    if (grants.length > 0) this.#save();
  }

  #save(): void {
    const { database, copy } = this;
    database.transaction(() => {
      for (const table of ['grants', 'trusted_servers']) database.run(`DELETE FROM ${table}`);
      for (const { server, tool, condition = '', subject } of this.all)
        database.run(
          'INSERT INTO grants VALUES (?, ?, ?, ?)',
          server,
          tool,
          condition,
          stringifyJson(subject),
        );
      for (const [server, launch] of this.#trust)
        database.run('INSERT INTO trusted_servers VALUES (?, ?)', server, stringifyJson(launch));
    });
    copy.reload();
    // A damaged copy is left alone, and Settings says so.
    if (!copy.problem)
      copy.replace({ grants: Object.fromEntries(this.#grants), trust: Object.fromEntries(this.#trust) });
  }
}
