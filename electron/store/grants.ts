import { join } from 'node:path';
import { z } from 'zod';
import { Problem } from '#shared/base/failure';
import { stringifyJson } from '#shared/json/exact-json';
import { JsonFile } from './settings/json-file';
import type { Database } from './sqlite/database';
import { CannotSave, saveIfPossible } from './sqlite/faults';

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
  readonly #grants = new Map<string, Grant>();
  readonly #trust = new Map<string, unknown>();

  constructor(
    home: string,
    private readonly database: Database,
  ) {
    const grants = database.all<Required<Grant> & { body: unknown }>('SELECT * FROM grants');
    for (const { body: subject, condition, ...name } of grants) {
      const stored = { ...name, condition: condition || undefined, subject };
      this.#grants.set(keyOf(stored), stored);
    }
    for (const { server, body } of database.all<{ server: string; body: unknown }>(
      'SELECT * FROM trusted_servers',
    ))
      this.#trust.set(server, body);

    this.copy = JsonFile.ownedByApp(join(home, 'grants.json'), grantsFile);
    const copied = {
      grants: Object.values(this.copy.value.grants),
      trust: Object.entries(this.copy.value.trust),
    };
    const lost = {
      grants: copied.grants.filter((one) => !this.#grants.has(keyOf(one))),
      trust: copied.trust.filter(([server]) => !this.#trust.has(server)),
    };
    for (const one of lost.grants) this.#grants.set(keyOf(one), one);
    for (const [server, launch] of lost.trust) this.#trust.set(server, launch);
    const differs = grants.length !== copied.grants.length || this.#trust.size > copied.trust.length;
    if (differs || lost.grants.length + lost.trust.length > 0)
      saveIfPossible(() => this.add(lost.grants, lost.trust));
  }

  get all(): Grant[] {
    return [...this.#grants.values()];
  }

  trustedLaunch(server: string): unknown {
    return this.#trust.get(server);
  }

  add(grants: Grant[], trust: (readonly [server: string, launch: unknown])[] = []): void {
    const { database } = this;
    database.transaction(() => {
      for (const { server, tool, condition = '', subject } of grants)
        database.run(
          'INSERT OR REPLACE INTO grants VALUES (?, ?, ?, ?)',
          server,
          tool,
          condition,
          stringifyJson(subject),
        );
      for (const [server, launch] of trust)
        database.run('INSERT OR REPLACE INTO trusted_servers VALUES (?, ?)', server, stringifyJson(launch));
    });
    for (const added of grants) this.#grants.set(keyOf(added), added);
    for (const [server, launch] of trust) this.#trust.set(server, launch);
    this.#renewCopy();
  }

  remove(grants: Grant[]): void {
    for (const removed of grants) {
      const { server, tool, condition = '' } = removed;
      this.database.run(
        'DELETE FROM grants WHERE server = ? AND tool = ? AND condition = ?',
        server,
        tool,
        condition,
      );
      this.#grants.delete(keyOf(removed));
    }
    if (grants.length > 0) this.#renewCopy();
  }

  /** A damaged copy is left alone, and Settings says so. */
  #renewCopy(): void {
    try {
      this.copy.replace({ grants: Object.fromEntries(this.#grants), trust: Object.fromEntries(this.#trust) });
    } catch (error) {
      if (!(error instanceof Problem)) throw new CannotSave(this.copy.path, error);
    }
  }
}
