import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeFileSync } from 'atomically';
import { stringifyJson } from '#shared/json/exact-json';
import { asObject, tryParseJson } from '#shared/json/json';
import type { ToolDefinition } from '../../servers/catalog';
import { CannotSave, saveIfPossible } from '../../store/sqlite/faults';
import type { Remembered } from '../../store/remembered';
import type { Store } from '../../store/store';
import { ruleFor, type ToolName } from './rules';

/** What exactly is being allowed: a tool as it is defined, from a server as it is started. */
export interface Subject {
  tool: ToolDefinition;
  launch: unknown;
}

/** An "Always allow", with what the person saw when they chose it. */
export interface Grant extends ToolName {
  /** What its rule has in brackets. */
  condition?: string;
  subject: Subject;
}

export const ruleOf = (grant: Grant): string => ruleFor(grant, grant.condition);
const keyOf = ({ server, tool, condition }: Grant): string =>
  JSON.stringify([server, tool, ...(condition ? [condition] : [])]);

/**
 * What each "Always allow" and each trust was given to. Without this record a rule would pass for one written by hand,
 * and cover its tool however that changed. So it outlives the rule, and is kept both in the database and in grants.json.
 */
export class Grants {
  readonly #path: string;
  readonly #stored: { grants: Remembered<Grant>; trust: Remembered<unknown> };
  readonly #grants: Map<string, Grant>;
  readonly #trust: Map<string, unknown>;

  constructor(home: string, store: Store) {
    this.#path = join(home, 'grants.json');
    this.#stored = { grants: store.remember('grants'), trust: store.remember('trust') };
    const file = asObject(existsSync(this.#path) && tryParseJson(readFileSync(this.#path, 'utf8')));
    const inFile = Object.entries(asObject(file.grants)).filter(([, grant]) => 'subject' in asObject(grant));
    this.#grants = new Map([...this.#stored.grants.entries(), ...(inFile as [string, Grant][])]);
    this.#trust = new Map([...this.#stored.trust.entries(), ...Object.entries(asObject(file.trust))]);
    const isBehind =
      this.#grants.size + this.#trust.size > inFile.length + Object.keys(asObject(file.trust)).length;
    if (isBehind) saveIfPossible(() => this.#write());
  }

  get all(): Grant[] {
    return [...this.#grants.values()];
  }

  add(grants: Grant[]): void {
    for (const grant of grants) this.#grants.set(keyOf(grant), grant);
    this.#write();
    for (const grant of grants) saveIfPossible(() => this.#stored.grants.set(keyOf(grant), grant));
  }

  /** For a rule that the person has now typed, and so means as it is written. */
  forget(rule: string): void {
    const keys = this.all.filter((grant) => ruleOf(grant) === rule).map(keyOf);
    for (const key of keys) {
      this.#stored.grants.delete(key);
      this.#grants.delete(key);
    }
    if (keys.length > 0) this.#write();
  }

  copy(from: string, to: string): void {
    this.add(this.all.filter(({ server }) => server === from).map((grant) => ({ ...grant, server: to })));
    if (this.#trust.has(from)) this.trust([[to, this.#trust.get(from)]]);
  }

  trustedLaunch(server: string): unknown {
    return this.#trust.get(server);
  }

  trust(launches: (readonly [server: string, launch: unknown])[]): void {
    for (const [server, launch] of launches) this.#trust.set(server, launch);
    this.#write();
    for (const [server, launch] of launches) saveIfPossible(() => this.#stored.trust.set(server, launch));
  }

  #write(): void {
    const json = stringifyJson({
      grants: Object.fromEntries(this.#grants),
      trust: Object.fromEntries(this.#trust),
    });
    try {
      writeFileSync(this.#path, json, { mode: 0o600, timeout: 0 });
    } catch (error) {
      throw new CannotSave(this.#path, error);
    }
  }
}
