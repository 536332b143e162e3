import { SKILL_PREFIX } from '#shared/chat/skills';
import { LIBRARIES } from '#shared/scripts/script';
import type { Files } from './chat-api';
import { compile, type Links, LINKS } from './compile';
import { SCRIPT_FILE, SourceError } from './errors';
import { isLibrary, loadLibrary } from './libraries';
import type { Pending } from './pending';

type Body = (
  links: Links,
  require: (specifier: string) => unknown,
  module: object,
  exports: object,
) => Promise<unknown>;

const notThere = (specifier: string, line?: number): Error =>
  new SourceError(
    'Error',
    `There is no module "${specifier}". A script can import only ${LIBRARIES.join(', ')}. ` +
      'For files, use files.read(), files.text() and files.write(). Buffer and crypto are global.',
    line,
  );

/** A skill's module names its neighbours by relative paths. */
function resolved(specifier: string, from: string): string {
  if (!from.startsWith(SKILL_PREFIX) || !specifier.startsWith('.')) return specifier;
  const parts = from.split('/').slice(0, -1);
  for (const part of specifier.split('/'))
    if (part === '..') parts.pop();
    else if (part !== '.') parts.push(part);
  return parts.join('/');
}

const canLoad = (specifier: string): boolean => isLibrary(specifier) || specifier.startsWith(SKILL_PREFIX);

/** Runs a script's code, with what it imports: libraries, and the JavaScript of loaded skills. */
export class Modules {
  readonly #loading = new Map<string, Promise<object>>();
  readonly #loaded = new Map<string, object>();

  constructor(
    private readonly files: Files,
    private readonly pending: Pending,
  ) {}

  /** Gives what the code returns, once the promises that it left at its top level have settled too. */
  async run(
    code: string,
    name = SCRIPT_FILE,
    module = { exports: {} },
    importers: string[] = [],
  ): Promise<unknown> {
    const { body, specifiers } = compile(code);
    const chain = [...importers, name];
    const wanted = specifiers.map((specifier) => resolved(specifier, name)).filter(canLoad);
    await Promise.all(wanted.map((specifier) => this.#load(specifier, chain)));
    const started: unknown[] = [];
    const links: Links = {
      module,
      imported: (specifier, names, line) =>
        this.#imported(resolved(specifier, name), names, name === SCRIPT_FILE ? line : undefined),
      load: (specifier) => this.#load(resolved(String(specifier), name), chain),
      started: (value) => {
        // A new promise, so that a failure ends the script at once.
        if (value instanceof Promise) started.push(value.then());
      },
    };
    const source = `(async (${LINKS}, require, module, exports) => {{${body}\n}})\n//# sourceURL=${encodeURI(name)}`;
    const returned = await ((0, eval)(source) as Body)(
      links,
      (specifier) => links.imported(specifier, []),
      module,
      module.exports,
    );
    await Promise.all(started);
    return returned;
  }

  async #load(specifier: string, importers: string[]): Promise<object> {
    if (!canLoad(specifier)) throw notThere(specifier);
    if (importers.includes(specifier))
      throw new Error(`${specifier} imports itself, by way of ${importers.at(-1) ?? ''}.`);
    const loading =
      this.#loading.get(specifier) ??
      (isLibrary(specifier)
        ? this.pending.track(loadLibrary(specifier, this.files))
        : this.#loadFromSkill(specifier, importers));
    this.#loading.set(specifier, loading);
    this.#loaded.set(specifier, await loading);
    return loading;
  }

  /** It may be an ES module, CommonJS or JSON. */
  async #loadFromSkill(specifier: string, importers: string[]): Promise<object> {
    const text = String(
      await this.files.text(/\.(json|[cm]?js)$/.test(specifier) ? specifier : `${specifier}.js`),
    );
    const module = { exports: {} };
    await this.run(
      specifier.endsWith('.json') ? `module.exports = ${text}` : text,
      specifier,
      module,
      importers,
    ).catch((error: unknown) => {
      throw error instanceof SourceError
        ? new SourceError(error.name, `In ${specifier}: ${error.message}`)
        : error;
    });
    const { exports } = module;
    return 'default' in exports ? exports : Object.defineProperty(exports, 'default', { value: exports });
  }

  #imported(specifier: string, names: string[], line?: number): object {
    const module = this.#loaded.get(specifier);
    if (!module) throw notThere(specifier, line);
    const missing = names.find((name) => !(name in module));
    if (missing !== undefined)
      throw new SourceError('Error', `"${specifier}" has no export called ${missing}.`, line);
    return module;
  }
}
