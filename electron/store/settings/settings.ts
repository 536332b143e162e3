import { join } from 'node:path';
import { asArray, asObject, asString, type JsonObject, sameJson } from '#shared/json/json';
import { Problem } from '#shared/base/failure';
import type { RuleList } from '#shared/settings/settings';
import type { Store } from '../store';
import { JsonFile } from './json-file';
import { HOOK_EVENTS, interpretSettings, type SettingsValues } from './settings-schema';
import { parseCount } from './values';

const NUMERIC_VARIABLES = ['MAX_MCP_OUTPUT_TOKENS', 'MCP_TIMEOUT', 'MCP_TOOL_TIMEOUT'] as const;
type ListPath = ['folders' | 'skillsOff' | 'skillFolders'] | ['permissions', RuleList | 'trustedServers'];

/** settings.json, and the environment variables that win over it. */
export class Settings extends JsonFile<SettingsValues> {
  constructor(
    home: string,
    store: Store,
    private readonly env: NodeJS.ProcessEnv,
  ) {
    // If the file is already broken at launch, its restrictions still hold and nothing else in it does.
    const restrictions = store.remember<unknown>('restrictions');
    const fallback = interpretSettings({ permissions: restrictions.get('last-good') });
    const interpret = (json: JsonObject, isEmptied: boolean): SettingsValues => {
      // A crash or a full disk can do this, and the defaults would drop the person's rules and provider.
      if (isEmptied && restrictions.get('was-written'))
        throw new Problem('it has become empty. Restore it, or delete it to start from the defaults.');
      return interpretSettings(json);
    };
    super(join(home, 'settings.json'), interpret, fallback);
    const rememberRestrictions = (): void => {
      if (!this.isEmpty && !restrictions.get('was-written')) restrictions.set('was-written', true);
      const { deny, ask } = this.value.permissions;
      if (!sameJson(restrictions.get('last-good'), { deny, ask }))
        restrictions.set('last-good', { deny, ask });
    };
    rememberRestrictions();
    this.changed.on(rememberRestrictions);
  }

  /** The limit on a tool's result, if the person has set one. */
  get outputTokens(): number | undefined {
    return this.variable('MAX_MCP_OUTPUT_TOKENS') ?? this.value.maxMcpOutputTokens;
  }

  get problems(): string[] {
    const unreadable = NUMERIC_VARIABLES.filter(
      (name) => this.env[name]?.trim() && this.variable(name) === undefined,
    );
    const strayEvents = Object.keys(this.value.hooks).filter(
      (name) => !HOOK_EVENTS.some((event) => event === name),
    );
    return [
      ...(this.problem ? [this.problem] : []),
      ...strayEvents.map(
        (name) =>
          `The hooks under “${name}” never run, because the only events are ${HOOK_EVENTS.join(' and ')}.`,
      ),
      ...unreadable.map(
        (name) => `${name} is ignored, because “${this.env[name] ?? ''}” is not a whole number above zero.`,
      ),
    ];
  }

  variable(name: (typeof NUMERIC_VARIABLES)[number]): number | undefined {
    return parseCount(this.env[name] ?? '');
  }

  addTo(path: ListPath, ...wanted: string[]): void {
    const { items, isList } = this.#list(path);
    const added = [...new Set(wanted)].filter((item) => !items.includes(item));
    if (added.length === 0) return;
    if (path.length > 1 && this.current().permissions === null) this.set(['permissions'], {});
    if (isList) this.append(path, added);
    else this.set(path, [...items, ...added]);
  }

  /** Each item keeps its place, and the comments round it. */
  changeEach(path: ListPath, change: (item: string) => string): void {
    const { items, isList } = this.#list(path);
    const changes = items.flatMap((item, index) =>
      change(item) === item ? [] : [{ path: isList ? [...path, index] : path, value: change(item) }],
    );
    if (changes.length > 0) this.replaceAll(changes);
  }

  removeFrom(path: ListPath, ...unwanted: string[]): void {
    const { items, isList } = this.#list(path);
    const removals = items.flatMap((item, index) =>
      unwanted.includes(item) ? [{ path: isList ? [...path, index] : path, value: undefined }] : [],
    );
    // From the end, so that no removal moves the next.
    if (removals.length > 0) this.setAll(removals.reverse());
  }

  #list(path: ListPath): { items: string[]; isList: boolean } {
    const value = path.reduce<unknown>((parent, key) => asObject(parent)[key], this.current());
    const items = typeof value === 'string' ? [value] : asArray(value);
    return { items: items.map((item) => asString(item)?.trim() ?? ''), isList: Array.isArray(value) };
  }
}
