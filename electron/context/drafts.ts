import { randomUUID } from 'node:crypto';
import { basename } from 'node:path';
import { asSentence } from '#shared/text/format';
import type { Attachment, AttachmentSource, Chip, Part, ReadingChoices } from '#shared/content/content';
import { Emitter } from '#shared/base/emitter';
import { messageOf, Problem } from '#shared/base/failure';
import { canonicalJson } from '#shared/json/json';
import { LIMITS } from '#shared/base/limits';
import { NotRun, type OperationOptions } from '../servers/session/operation';
import type { Servers } from '../servers/servers';
import { saveIfPossible, untilSaved } from '../store/sqlite/faults';
import type { Outgoing, Unsent } from '../store/unsent';
import { mentionsIn } from './mentioned';
import type { AttachmentReader, ReadOptions } from './reader';
import type { ContextScopeOf } from './scope';

type Read = (options: OperationOptions) => Promise<Attachment>;

const TOO_MANY = `A message can have at most ${LIMITS.attachmentsPerMessage} attachments.`;

const keyOf = ({ source }: { source: AttachmentSource }): string => canonicalJson(source);

/** Each chat's unsent text and attachments. */
export class Drafts {
  readonly chipsChanged = new Emitter<string>();
  /** A message that could not be sent has gone back into the draft. */
  readonly restored = new Emitter<{ chatId: string; text: string }>();
  readonly #reads = new Map<string, { done: Promise<Chip>; abort: AbortController }>();
  #uploads = Promise.resolve();

  constructor(
    private readonly unsent: Unsent,
    private readonly reader: AttachmentReader,
    private readonly servers: Servers,
    private readonly scopeOf: ContextScopeOf,
  ) {
    for (const outgoing of unsent.outgoing()) this.restore(outgoing);
  }

  /** A chip that was still being read when the app last exited is given as unread. */
  chips(chatId: string): Chip[] {
    return this.unsent
      .chips(chatId)
      .map((chip) =>
        chip.state === 'reading' && !this.#reads.has(chip.id) ? { ...chip, state: 'unread' } : chip,
      );
  }

  /** The content of an attachment in the draft, for its preview. */
  partsOf(chatId: string, attachmentId: string): Part[] {
    for (const chip of this.chips(chatId))
      if (chip.state === 'ready' && chip.attachment.id === attachmentId) return chip.attachment.parts;
    throw new Problem('That attachment is no longer in the draft.');
  }

  saveText(chatId: string, text: string): void {
    this.unsent.saveText(chatId, text);
    const before = this.chips(chatId);
    const chips = this.#withMentions(before, text).slice(0, LIMITS.attachmentsPerMessage);
    if (chips.length === before.length && chips.every((chip, index) => chip === before[index])) return;
    for (const chip of before) if (!chips.includes(chip)) this.#reads.get(chip.id)?.abort.abort();
    this.#save(chatId, chips);
    for (const chip of chips)
      if (!before.includes(chip) && this.#mayReadUnasked(chip, text))
        this.#start(chatId, chip, { quiet: true });
  }

  attach(chatId: string, source: AttachmentSource, content?: { name: string; read?: Read }): void {
    const chips = this.chips(chatId);
    const mayRepeat = source.kind === 'upload' || source.kind === 'result';
    const key = keyOf({ source });
    const existing = mayRepeat ? undefined : chips.find((chip) => keyOf(chip) === key);
    if (existing) return this.#start(chatId, existing, {}, content?.read);
    if (chips.length >= LIMITS.attachmentsPerMessage) throw new Problem(TOO_MANY);
    const chip = this.#newChip(source, false, content?.name);
    this.unsent.saveChips(chatId, [...chips, chip]);
    this.#start(chatId, chip, {}, content?.read);
  }

  /** Files are stored one after another, so that their chips keep the order in which they were dropped. */
  upload(chatId: string, name: string, bytes: Uint8Array): Promise<void> {
    const attached = this.#uploads.then(async () =>
      this.attach(chatId, await this.reader.upload(chatId, bytes), { name }),
    );
    this.#uploads = attached.catch(() => undefined);
    return attached;
  }

  /** Settles once every file that has been dropped has its chip. */
  get uploaded(): Promise<void> {
    return this.#uploads;
  }

  /** The chips, once none is still being read. */
  async whenRead(chatId: string): Promise<Chip[]> {
    for (;;) {
      const reads = this.chips(chatId).flatMap(({ id }) => this.#reads.get(id)?.done ?? []);
      if (reads.length === 0) return this.chips(chatId);
      await Promise.all(reads);
    }
  }

  /** `choices` are added to those that were made for it before. */
  read(chatId: string, chipId: string, choices?: ReadingChoices): void {
    const chip = this.chips(chatId).find(({ id }) => id === chipId);
    if (chip) this.#start(chatId, { ...chip, choices: { ...chip.choices, ...choices } }, {});
  }

  /**
   * Removes a chip and its @-mentions, and gives the draft's new text. A mention of an unknown server may
   * be meant literally, so it is put in backticks instead, where it no longer counts as a mention.
   */
  remove(chatId: string, chipId: string): string {
    const chips = this.chips(chatId);
    const removed = chips.find(({ id }) => id === chipId)?.source;
    let text = this.unsent.text(chatId);
    for (const { server, uri, start, end } of mentionsIn(text, this.servers, chips).reverse()) {
      if (removed?.kind === 'resource' && removed.server === server && removed.uri === uri)
        text =
          text.slice(0, start) +
          (this.servers.find(server)
            ? text.slice(end).replace(/^ /, '')
            : `\`${text.slice(start, end)}\`${text.slice(end)}`);
    }
    this.#reads.get(chipId)?.abort.abort();
    this.#save(
      chatId,
      chips.filter(({ id }) => id !== chipId),
    );
    this.unsent.saveText(chatId, text);
    return text;
  }

  /** Moves the draft out of the composer. It stays stored until it is in the conversation, or restored. */
  take(chatId: string, text: string): Outgoing {
    try {
      // A file may have been edited since it was attached, and a pinned resource may have waited here for days.
      const pinned = new Set(this.scopeOf(chatId).project?.pinned.map((source) => keyOf({ source })));
      for (const chip of this.chips(chatId))
        if ((chip.source.kind === 'file' || pinned.has(keyOf(chip))) && chip.state === 'ready')
          this.#start(chatId, chip, {});
      return this.unsent.moveOut(chatId, text);
    } catch (error) {
      this.restored.emit({ chatId, text });
      throw error;
    } finally {
      this.chipsChanged.emit(chatId);
    }
  }

  /** Moves the attachments out with a prompt's `command`, where they no longer need their mentions. */
  takeAttachments(chatId: string, command: string, keptText = this.unsent.text(chatId)): Outgoing {
    const mentioned = this.chips(chatId).filter((chip) => chip.mentioned);
    for (const chip of mentioned) {
      const own = { ...chip, mentioned: false };
      if (chip.state === 'reading') this.#start(chatId, own, { quiet: true });
      else this.#replace(chatId, own);
    }
    const outgoing = this.take(chatId, command);
    saveIfPossible(() => this.saveText(chatId, keptText));
    return outgoing;
  }

  /** Puts words that were typed elsewhere, and have no other place to go, in front of the draft. */
  prepend(chatId: string, text: string): void {
    this.restored.emit({ chatId, text });
    saveIfPossible(() =>
      this.unsent.saveText(chatId, [text, this.unsent.text(chatId)].filter(Boolean).join('\n\n')),
    );
  }

  restore(outgoing: Outgoing): void {
    // Tell the window before writing, so that the composer gets the text back even if the write fails.
    this.restored.emit(outgoing);
    let tries = 0;
    const moveBack = (): void => {
      // By a later try, the composer may have saved the text itself.
      const isSaved = tries++ > 0 && this.unsent.text(outgoing.chatId).includes(outgoing.text);
      this.unsent.moveBack(outgoing, isSaved ? '' : outgoing.text);
      this.chipsChanged.emit(outgoing.chatId);
    };
    // If it never succeeds, the message is still stored as outgoing, and comes back at the next launch.
    untilSaved(moveBack, new AbortController().signal).catch(() => undefined);
  }

  /** Finishes reading a message's attachments. If one cannot be read, the error names it. */
  async resolve(outgoing: Omit<Outgoing, 'id'>, signal: AbortSignal): Promise<Attachment[]> {
    const { chatId, text } = outgoing;
    const chips = this.#withMentions(outgoing.chips, text);
    if (chips.length > LIMITS.attachmentsPerMessage) throw new Problem(TOO_MANY);
    const attachments: Attachment[] = [];
    outgoing.chips = chips;
    const reads = chips.map(({ id }) => this.#reads.get(id));
    signal.addEventListener('abort', () => {
      for (const read of reads) read?.abort.abort();
    });
    for (const index of chips.keys()) {
      const given = outgoing.chips[index] as Chip;
      let chip = (await reads[index]?.done) ?? given;
      if (chip.state !== 'ready')
        chip = await this.#attempt(chip, () => this.#readSource(chatId, chip, { signal }));
      signal.throwIfAborted();
      outgoing.chips[index] = chip;
      if (chip.state === 'ready') attachments.push(chip.attachment);
      else if (chip.state === 'failed')
        throw new Problem(
          `${chip.name} could not be attached. ${asSentence(chip.reason)} Remove its chip to send without it.`,
        );
    }
    return attachments;
  }

  #newChip(source: AttachmentSource, mentioned: boolean, name?: string): Chip {
    const own = source.kind === 'resource' ? source.uri : source.kind === 'file' ? basename(source.path) : '';
    return { id: randomUUID(), name: name ?? own, source, mentioned, state: 'unread' };
  }

  #withMentions(chips: Chip[], text: string): Chip[] {
    const sources = mentionsIn(text, this.servers, chips).map(({ server, uri }) => ({
      source: { kind: 'resource' as const, server, uri },
    }));
    const wanted = new Map(sources.map((mention) => [keyOf(mention), mention.source]));
    const kept = chips.filter((chip) => wanted.delete(keyOf(chip)) || !chip.mentioned);
    return [...kept, ...[...wanted.values()].map((source) => this.#newChip(source, true))];
  }

  /**
   * Whether a mention may be read before Send. An address that the server does not list may be half typed
   * or private, so it is read only from a local server, and only once the person has typed past it.
   */
  #mayReadUnasked({ source }: Chip, text: string): boolean {
    const connection = source.kind === 'resource' ? this.servers.find(source.server) : undefined;
    if (source.kind !== 'resource' || connection?.status.state !== 'ready') return false;
    if (connection.catalog.resources.some(({ uri }) => uri === source.uri)) return true;
    return connection.config.launch.kind !== 'remote' && !text.endsWith(source.uri);
  }

  #readSource(chatId: string, chip: Chip, options: ReadOptions): Promise<Attachment> {
    const { name, source, choices } = chip;
    return this.reader.read(chatId, name, source, { ...options, choices });
  }

  async #attempt(
    { id, name, source, mentioned, choices }: Chip,
    read: () => Promise<Attachment>,
    quiet = false,
  ): Promise<Chip> {
    const chip = { id, name, source, mentioned, choices };
    try {
      return { ...chip, state: 'ready', attachment: await read() };
    } catch (error) {
      return quiet && error instanceof NotRun
        ? { ...chip, state: 'unread' }
        : { ...chip, state: 'failed', reason: messageOf(error) };
    }
  }

  #start(chatId: string, chip: Chip, options: OperationOptions, read?: Read): void {
    this.#reads.get(chip.id)?.abort.abort();
    const abort = new AbortController();
    const reading = { ...options, signal: abort.signal };
    const done = this.#attempt(
      chip,
      () => read?.(reading) ?? this.#readSource(chatId, chip, reading),
      options.quiet,
    ).then((result) => {
      if (this.#reads.get(chip.id)?.abort !== abort) return result;
      this.#reads.delete(chip.id);
      this.#replace(chatId, abort.signal.aborted ? { ...chip, state: 'unread' } : result);
      return result;
    });
    this.#reads.set(chip.id, { done, abort });
    const { id, name, source, mentioned, choices } = chip;
    this.#replace(chatId, { id, name, source, mentioned, choices, state: 'reading' });
  }

  #replace(chatId: string, chip: Chip): void {
    this.unsent.replaceChip(chatId, chip);
    this.chipsChanged.emit(chatId);
  }

  #save(chatId: string, chips: Chip[]): void {
    this.unsent.saveChips(chatId, chips);
    this.chipsChanged.emit(chatId);
  }
}
