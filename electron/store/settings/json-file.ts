import { existsSync, readFileSync, statSync, unwatchFile, watchFile } from 'node:fs';
import { basename } from 'node:path';
import { writeFileSync } from 'atomically';
import type { JSONPath } from 'jsonc-parser';
import type { z } from 'zod';
import { type Dispose, Emitter } from '#shared/base/emitter';
import { messageOf, Problem } from '#shared/base/failure';
import { asSentence, formatBytes, isBlank } from '#shared/text/format';
import type { JsonObject } from '#shared/json/json';
import { LIMITS } from '#shared/base/limits';
import { stringifyJson } from '#shared/json/exact-json';
import {
  appendToJson,
  editJson,
  parseExactJsonc,
  parseJsonObject,
  renameKey,
  replaceInJson,
} from '#shared/json/jsonc';
import { decodeText } from '../../base/text';
import { CannotSave } from '../sqlite/faults';

const POLL_MS = 300;
/** On Windows, a virus scanner may hold a file for a moment. */
const WRITE_RETRY_MS = 200;

/**
 * The one way to keep JSON in a file. Comments and unknown keys survive our edits. While it is broken, `value` stays the
 * last good one and nothing is written, so a damaged file is never overwritten.
 */
export class JsonFile<Value> {
  readonly changed = new Emitter();
  value: Value;
  problem?: string;
  #text?: string;
  #json: JsonObject = {};

  /** `interpret` throws to refuse the whole file. `isEmptied` says that the file is there, with nothing in it. */
  constructor(
    readonly path: string,
    private readonly interpret: (json: JsonObject, isEmptied: boolean) => Value,
    fallback: Value,
    private readonly parse?: (text: string) => unknown,
  ) {
    this.value = fallback;
    this.reload();
  }

  /** One that only Trefoil writes. Its schema must take an empty object, which stands for no file. */
  static ownedByApp<Value>(path: string, schema: z.ZodType<Value>): JsonFile<Value> {
    const interpret = (json: JsonObject): Value => {
      const { data, error } = schema.safeParse(json);
      if (error) throw new Problem('it is not as Trefoil wrote it.');
      return data;
    };
    return new JsonFile(path, interpret, schema.parse({}), parseExactJsonc);
  }

  /** It has been broken ever since launch, so `value` is not what the file is meant to say. */
  get isUnknown(): boolean {
    return this.#text === undefined;
  }

  get isEmpty(): boolean {
    return isBlank(this.#text ?? '');
  }

  /** Polls, because `fs.watch` loses track of a symbolic link, or of a file that an editor replaces. */
  watch(): Dispose {
    const reload = (): void => this.reload();
    watchFile(this.path, { interval: POLL_MS, persistent: false }, reload);
    return () => unwatchFile(this.path, reload);
  }

  reload(): void {
    const before = { text: this.#text, problem: this.problem };
    try {
      const text = this.#read();
      if (text !== this.#text) {
        const json = parseJsonObject(text, this.parse);
        this.value = this.interpret(json, isBlank(text) && existsSync(this.path));
        this.#json = json;
      }
      this.#text = text;
      this.problem = undefined;
    } catch (error) {
      this.problem = `${basename(this.path)}: ${messageOf(error)}`;
    }
    if (this.#text !== before.text || this.problem !== before.problem) this.changed.emit();
  }

  /** The file as it is now, for working out an edit. */
  current(): Readonly<JsonObject> {
    this.#editableText();
    return this.#json;
  }

  /** Sets one value, or removes it when it is undefined. */
  set(path: JSONPath, value: unknown): void {
    this.setAll([{ path, value }]);
  }

  /** In one write, so that no half-made change ever takes effect. */
  setAll(changes: { path: JSONPath; value: unknown }[]): void {
    const edited = changes.reduce(
      (text, { path, value }) => editJson(text, path, value),
      this.#editableText(),
    );
    this.#write(edited);
  }

  replace(json: object): void {
    this.#editableText();
    this.#write(stringifyJson(json));
  }

  /** Adds to the end of a list or an object. */
  append(path: JSONPath, items: unknown[] | JsonObject): void {
    this.#write(appendToJson(this.#editableText(), path, items));
  }

  replaceAll(changes: { path: JSONPath; value: string }[]): void {
    this.#write(replaceInJson(this.#editableText(), changes));
  }

  renameKey(path: JSONPath, name: string): void {
    this.#write(renameKey(this.#editableText(), path, name));
  }

  #write(text: string): void {
    try {
      writeFileSync(this.path, text, { mode: 0o600, timeout: WRITE_RETRY_MS });
    } catch (error) {
      throw new CannotSave(this.path, error);
    }
    this.reload();
  }

  #editableText(): string {
    this.reload();
    if (this.problem)
      throw new Problem(`${asSentence(this.problem)} Nothing was saved. Fix the file, then try again.`);
    return this.#text && !this.isEmpty ? this.#text : '{}\n';
  }

  #read(): string {
    const size = statSync(this.path, { throwIfNoEntry: false })?.size ?? 0;
    if (size > LIMITS.configFileBytes)
      throw new Problem(`it is larger than ${formatBytes(LIMITS.configFileBytes)}.`);
    return size === 0 ? '' : decodeText(readFileSync(this.path));
  }
}
