import { truncate } from '#shared/text/format';
import { asObject, asString } from '#shared/json/json';
import { LIMITS } from '#shared/base/limits';
import { isLooser } from '#shared/settings/settings';
import { unlessDamaged } from '../../../store/sqlite/faults';
import type { TreeNode } from '../../../store/whole-chats';
import type { RecordOf } from '../records';
import { Renumbering } from './renumber';
import type { Run } from './transfers';

/** What makes an entry the same one in any database: the message that it was made from, or else its place and time. */
const identityOf = ({ origin, parent, kind, at }: Omit<TreeNode, 'id'>): string =>
  origin ?? `${parent} ${kind} ${at}`;

/** Merges one chat into the database. Entries that are here already are recognised, and the rest are added. */
export class ArrivingChat {
  readonly #id: string;
  readonly #ids: Renumbering;
  readonly #known: Map<string, TreeNode[]>;
  readonly #isNew: boolean;
  /** The leaf, as this import found it or last set it. */
  #leaf: number | null;
  #added = 0;
  #refusal?: string;
  #hasGap = false;
  #end?: RecordOf<'end'>;

  constructor(
    private readonly run: Run,
    private readonly chat: RecordOf<'chat'>,
  ) {
    const { whole, chats } = run.store;
    const here = whole.find(chat.id);
    const tree = here ? unlessDamaged(() => whole.tree(chat.id)) : [];
    if (here === 'deleted') this.#refusal = 'It was deleted here, and is not erased yet.';
    else if (!tree) this.#refusal = 'The copy here is damaged. Delete that, and import again.';
    this.#leaf = typeof here === 'object' ? here.leaf : null;
    this.#isNew = this.#leaf === null;
    this.#id = chat.leaf === null && this.#isNew ? chats.blank(this.#project) : chat.id;
    this.#ids = new Renumbering(chat.id, this.#id);
    this.#known = Map.groupBy(tree ?? [], identityOf);
  }

  async addBlob(bytes: Uint8Array): Promise<void> {
    if (!this.#refusal) await this.run.store.blobs.put(this.#id, bytes);
  }

  addEntry({ id, parent: formerParent, at, body, calls }: RecordOf<'entry'>): void {
    const { store } = this.run;
    if (this.#refusal || this.chat.leaf === null) return;
    const parent = formerParent === null ? null : this.#ids.entries.get(formerParent);
    if (parent === undefined) return void (this.#hasGap = true);
    const origin = asString(asObject(body).origin) ?? null;
    const known = this.#known.get(identityOf({ origin, parent, kind: body.kind, at }))?.shift();
    if (known) return void this.#ids.entries.set(id, known.id);

    if (this.#leaf === null) this.#create();
    else if (!store.chats.has(this.#id)) return void (this.#refusal = 'It was deleted during the import.');
    const added = store.whole.add(this.#id, parent, at, this.#ids.body(body));
    this.#ids.entries.set(id, added);
    for (const call of calls) store.calls.save(this.#ids.call(call, added));
    if (this.#added++ === 0 && this.#isNew) this.#moveLeaf(added);
  }

  /** `record` is absent if the stream broke off within this chat. */
  end(record?: RecordOf<'end'>): void {
    const { store } = this.run;
    this.#end = record;
    if (this.#refusal || this.#added === 0) return;
    const arrived = [...this.#ids.entries.values()];
    const leaf = this.#ids.entries.get(this.chat.leaf ?? 0) ?? arrived.at(-1);
    // A chat that has been carried on here stays on its own branch.
    if (leaf && arrived.includes(this.#leaf ?? 0)) this.#moveLeaf(leaf);
    store.whole.advanceDate(this.#id, this.chat.updatedAt);
    store.calls.recordLinks(
      this.#id,
      (record?.links ?? []).map((link) => ({ ...link, kind: 'link' })),
    );
  }

  committed(): void {
    const { store, report, skip } = this.run;
    const { title, leaf } = this.chat;
    if (this.#refusal) return skip(title, this.#refusal);
    if (this.#hasGap || !this.#end) skip(title, 'Some of its messages could not be read.');
    if (this.#end && this.#isNew && store.chats.has(this.#id)) this.#restoreDraft(this.#end);
    if (leaf === null) return;
    if (this.#added > 0) store.entries.reload(this.#id);
    if (this.#added > 0) report[this.#isNew ? 'chats' : 'grown']++;
    else if (!this.#isNew) report.unchanged++;
  }

  get #project(): string | undefined {
    return this.run.store.projects.find(this.chat.options.project)?.id;
  }

  #create(): void {
    const { store, settings } = this.run;
    const { defaultMode } = settings.value.permissions;
    const { mode = defaultMode } = this.chat.options;
    store.whole.create({
      ...this.chat,
      title: truncate(this.chat.title.replace(/\s+/g, ' ').trim(), LIMITS.titleChars) || 'Untitled',
      options: {
        ...this.chat.options,
        project: this.#project,
        mode: isLooser(mode, defaultMode) ? defaultMode : mode,
      },
    });
  }

  #moveLeaf(to: number): void {
    this.run.store.whole.moveLeaf(this.#id, this.#leaf, to);
    this.#leaf = to;
  }

  /** The blank chat may hold a draft already, which is kept. */
  #restoreDraft({ draft, chips }: RecordOf<'end'>): void {
    const { store, drafts } = this.run;
    const isBlankChat = this.chat.leaf === null;
    const kept = isBlankChat ? store.unsent.chips(this.#id) : [];
    const added = chips
      .filter(({ id }) => !kept.some((chip) => chip.id === id))
      .map((chip) => this.#ids.chip(chip));
    // A chat that was deleted and has come back may still have its old chips in memory.
    if (added.length > 0 || store.unsent.chips(this.#id).length > kept.length)
      store.unsent.saveChips(this.#id, [...kept, ...added]);
    if (store.unsent.text(this.#id).includes(draft)) return;
    if (isBlankChat) drafts.prepend(this.#id, draft);
    else store.unsent.saveText(this.#id, draft);
  }
}
