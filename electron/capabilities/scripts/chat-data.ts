import { isUtf8 } from 'node:buffer';
import { SKILL_PREFIX, SKILL_TOOL } from '#shared/chat/skills';
import { Problem } from '#shared/base/failure';
import { LIMITS } from '#shared/base/limits';
import { parseJson, stringifyJson } from '#shared/json/exact-json';
import type { JsonObject } from '#shared/json/json';
import { count, formatBytes } from '#shared/text/format';
import { decodeText } from '../../base/text';
import type { ContentConverter } from '../../content/converter';
import { typeFromName } from '../../content/file-kind';
import type { ToolDefinition } from '../../servers/catalog';
import { skillsOn, tablesOn } from '../../store/entries/entry';
import type { Store } from '../../store/store';
import type { StoredVersion } from '../../store/versions';
import { type CallContext, type ChatFacts, textResult, type Tool } from '../../tools/capability';
import { SKILL_DEFINITION, type SkillServices, sourceIn } from '../skills/tool';
import { FILE_DEFINITION } from '../files/definition';
import { isBinaryName, refuseIfBadName, refuseIfJustEdited, tidyName, versionsOf } from '../files/names';
import { namingTables, QUERY } from '../tables';
import { CallError } from './call-error';
import { type ReadBack, readBack } from './read-back';

export interface DataServices extends SkillServices {
  converter: ContentConverter;
  store: Store;
}

/**
 * The chat's tables and files, for one script. Each use is a call of the tool that Claude would use for it, so the same
 * rules hold. The data itself goes straight to the script, and is not kept with the call.
 */
export class ChatData {
  /** About the columns that its queries read. */
  readonly cautions = new Set<string>();
  /** By name. */
  readonly written = new Map<string, ReadBack>();

  constructor(
    private readonly chat: ChatFacts,
    private readonly context: CallContext,
    private readonly services: DataServices,
  ) {}

  async query(sql: string, valuesJson: string): Promise<string> {
    let json = '';
    await this.#callAs(QUERY, 'query()', { sql, values: parseJson(valuesJson) }, async (args, { signal }) => {
      const records = await this.services.converter.tables
        .records({ chatId: this.chat.id, signal }, String(args.sql), stringifyJson(args.values ?? []))
        .catch(namingTables(tablesOn(this.services.store.entries.path(this.chat.id))));
      json = records.json;
      for (const caution of records.cautions) this.cautions.add(caution);
      return textResult(count(records.rowCount, 'row'));
    });
    return json;
  }

  async list(): Promise<string> {
    const files = [...this.context.files.versions.all.values()].flatMap((all) => all.slice(-1));
    return Promise.resolve(
      stringifyJson(files.map(({ name, size, number }) => ({ name, size, version: number }))),
    );
  }

  async read(name: string): Promise<Uint8Array> {
    if (name.startsWith(SKILL_PREFIX)) return this.#readSkillFile(name.slice(SKILL_PREFIX.length));
    return this.context.files.versions.bytes(await this.#open(name, 'files.read()'));
  }

  async text(name: string): Promise<string> {
    if (name.startsWith(SKILL_PREFIX)) return decodeText(await this.read(name));
    const text = this.context.files.versions.text(await this.#open(name, 'files.text()'));
    if (text === undefined)
      throw new Problem(`No text could be read from ${name}. files.read() gives its bytes.`);
    return text;
  }

  async write(given: string, bytes: Uint8Array): Promise<string> {
    const chatId = this.chat.id;
    if (!this.chat.scope.uses('files')) throw new Problem('Files are switched off in this chat.');
    if (bytes.length > LIMITS.writtenFileBytes)
      throw new Problem(
        `${given} is ${formatBytes(bytes.length)}, and a file can have at most ${formatBytes(LIMITS.writtenFileBytes)}.`,
      );
    let made: string[] = [];
    await this.#callAs(
      FILE_DEFINITION,
      'files.write()',
      { action: 'write', name: given },
      async (args, { files, signal }) => {
        const name = tidyName(String(args.name));
        refuseIfBadName(files.versions, name);
        const naming = { name, mimeType: typeFromName(name) };
        const piece = await this.services.converter.fromBytes({ chatId, signal }, bytes, naming);
        if (piece.part.kind === 'text' && isBinaryName(name))
          throw new Problem(
            `${name} was not saved, because this is text and no such file. Pass its bytes, and for base64, Buffer.from(text, 'base64').`,
          );
        const blob = await this.services.store.blobs.put(chatId, bytes);
        const { part, tables } = piece;
        const size = bytes.length;
        const asBytes = {
          kind: 'file',
          ...naming,
          blob,
          size,
          read: part.kind === 'text' ? part : undefined,
        } as const;
        const binary = part.kind === 'text' && isUtf8(bytes) ? undefined : 'size' in part ? part : asBytes;
        signal.throwIfAborted();
        refuseIfJustEdited(this.services.store.entries.path(chatId), files.versions.latest(name));
        const { version, number } = files.versions.addStored({
          name,
          by: 'model',
          blob,
          size,
          binary,
          tables,
        });
        made = tables ?? [];
        this.written.set(name, readBack({ name, number, size }, piece, files));
        return { ...textResult(`Saved as version ${number}.`), file: { name, version, number, size } };
      },
    );
    return stringifyJson({ tables: made });
  }

  /** `named` is a skill's name, a slash and a path. */
  async #readSkillFile(named: string): Promise<Uint8Array> {
    const loaded = skillsOn(this.chat.path).map(({ skill }) => skill.name);
    const name = loaded.sort((a, b) => b.length - a.length).find((one) => named.startsWith(`${one}/`));
    if (name === undefined)
      throw new Problem(
        `${SKILL_PREFIX}${named} is not a file of a loaded skill. Load the skill first, with ${SKILL_TOOL}.`,
      );
    let bytes: Uint8Array = new Uint8Array();
    await this.#callAs(
      SKILL_DEFINITION,
      SKILL_PREFIX + named,
      { name, file: named.slice(name.length + 1) },
      async (args, { signal }) => {
        bytes = await sourceIn(this.chat, String(args.name), this.services).source.read(
          String(args.file),
          signal,
        );
        return textResult(`${formatBytes(bytes.length)} was read.`);
      },
    );
    return bytes;
  }

  async #open(name: string, as: string): Promise<StoredVersion> {
    const { arguments: args } = await this.#callAs(
      FILE_DEFINITION,
      as,
      { action: 'read', name },
      (allowed, { files }) => {
        const all = versionsOf(files.versions, tidyName(String(allowed.name)));
        return textResult(`Version ${all.length} was read.`);
      },
    );
    const all = versionsOf(this.context.files.versions, tidyName(String(args.name)));
    return all.at(-1) ?? all[0];
  }

  async #callAs(
    definition: ToolDefinition,
    as: string,
    args: JsonObject,
    run: Tool['run'],
  ): ReturnType<CallContext['call']> {
    const call = await this.context.call({ definition, consent: 'unless-a-rule-objects', run }, args);
    if (call.state !== 'done') throw new CallError(as, call);
    return call;
  }
}
