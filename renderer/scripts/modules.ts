import { LIBRARIES } from '#shared/scripts/script';
import type { Files } from './chat-api';
import { compile, type Links, LINKS } from './compile';
import { SCRIPT_FILE, SourceError } from './errors';
import { isLibrary, loadLibrary } from './libraries';
import type { Pending } from './pending';

type Body = (links: Links, require: (specifier: string) => unknown) => Promise<unknown>;

const notThere = (specifier: string, line?: number): Error =>
  new SourceError(
    'Error',
    `There is no module "${specifier}". A script can import only ${LIBRARIES.join(', ')}. ` +
      'For files, use files.read(), files.text() and files.write(). Buffer and crypto are global.',
    line,
  );

/** Runs a script's code, with what it imports. */
export class Modules {
  readonly #loaded = new Map<string, object>();

  constructor(
    private readonly files: Files,
    private readonly pending: Pending,
  ) {}

  /** Gives what the code returns, once the promises that it left at its top level have settled too. */
  async run(code: string): Promise<unknown> {
    const { body, specifiers } = compile(code);
    await Promise.all(specifiers.filter(isLibrary).map((name) => this.#load(name)));
    const started: unknown[] = [];
    const links: Links = {
      imported: (specifier, names, line) => this.#imported(specifier, names, line),
      load: (specifier) => this.#load(String(specifier)),
      started: (value) => {
        // A new promise, so that a failure ends the script at once.
        if (value instanceof Promise) started.push(value.then());
      },
    };
    const source = `(async (${LINKS}, require) => {{${body}\n}})\n//# sourceURL=${SCRIPT_FILE}`;
    const returned = await ((0, eval)(source) as Body)(links, (specifier) => this.#imported(specifier, []));
    await Promise.all(started);
    return returned;
  }

  async #load(specifier: string): Promise<object> {
    if (!isLibrary(specifier)) throw notThere(specifier);
    const library =
      this.#loaded.get(specifier) ?? (await this.pending.track(loadLibrary(specifier, this.files)));
    this.#loaded.set(specifier, library);
    return library;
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
