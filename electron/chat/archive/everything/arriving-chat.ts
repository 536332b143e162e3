import type { Chip } from '#shared/content/content';
import { truncate } from '#shared/text/format';
import { asObject, asString } from '#shared/json/json';
import { LIMITS } from '#shared/base/limits';
import { isLooser } from '#shared/settings/settings';
import type { EntryBody } from '../../../store/entries/entry';
import { OldChat } from '../../../store/migrations/002-real-tables/shapes';
import { wordsOf } from '../../../store/search/search';
import type { TreeNode, WholeChat } from '../../../store/whole-chats';
import type { RecordOf } from '../records';
import { Renumbering } from './renumber';
import type { TransferRun } from './run';

/** The message elsewhere that an entry was made from. */
const originOf = (body: EntryBody): string | undefined => asString(asObject(body).origin);

/** What makes an entry the same one in any database: its place, and its origin or else its time. */
const identityOf = ({ parent, at, body }: Omit<TreeNode, 'id'>): string =>
  `${parent} ${body.kind} ${originOf(body) ?? at}`;

/** A message may have grown since an earlier export, under the same id. */
const holdsAllOf = (here: EntryBody, arriving: EntryBody): boolean =>
  wordsOf(here).join('\n').startsWith(wordsOf(arriving).join('\n'));

/**
 * Merges one chat into the database in one transaction, so that an exit leaves all of it or none. Entries that are here
 * already are recognised, and the rest are added. A message that has grown is added as a branch.
 */
export class ArrivingChat {
  readonly entries: RecordOf<'entry'>[] = [];
  readonly #id: string;

  constructor(
    private readonly run: TransferRun,
    private readonly chat: RecordOf<'chat'>,
  ) {
    const here = run.store.whole.find(chat.id);
    const isDraft = chat.leaf === null && !(typeof here === 'object' && here.leaf !== null);
    this.#id = isDraft ? run.projectChats.blank(this.#project) : chat.id;
  }

  async addBlob(bytes: Uint8Array): Promise<void> {
    await this.run.store.blobs.put(this.#id, bytes);
  }

  /** `end` is absent if the stream broke off within this chat. */
  save(end?: RecordOf<'end'>): void {
    const { store, report, skip } = this.run;
    const { title, leaf } = this.chat;
    const here = store.whole.find(this.#id);
    if (here === 'deleted') return skip(title, 'It was deleted here, and is not erased yet.');
    if (!here && this.entries.length === 0) return skip(title, 'Its messages could not be read.');
    const isNew = (here?.leaf ?? null) === null;
    const old = end?.tables ? undefined : new OldChat(this.#id, store.blobs);
    const { hasChanged, hasGap } = store.transaction(() => {
      const ids = new Renumbering(this.chat.id, this.#id);
      if (isNew && leaf !== null) this.#create();
      const tree = store.whole.tree(this.#id);
      const added = this.#addEntries(tree, ids, old);
      const hasMoved = this.#moveLeaf(here, tree, ids, added);
      for (const table of old?.tables ?? ids.withBlobs(end?.tables ?? []))
        if (table.blob.startsWith(`${this.#id}/`)) store.filesOf(this.#id).addTable(table);
      store.calls.recordLinks(
        this.#id,
        (end?.links ?? []).map((link) => ({ ...link, kind: 'link' })),
      );
      if (end && isNew)
        this.#restoreDraft(
          end.draft,
          end.chips.map((chip) => ids.chip(chip)),
          old,
        );
      return { hasChanged: added > 0 || hasMoved, hasGap: ids.entries.size < this.entries.length };
    });
    if (hasGap || !end) skip(title, 'Some of its messages could not be read.');
    if (leaf === null) return;
    if (hasChanged) store.entries.reload(this.#id);
    report[isNew ? 'chats' : hasChanged ? 'grown' : 'unchanged']++;
  }

  get #project(): string | undefined {
    return this.run.store.projects.find(this.chat.options.project)?.id;
  }

  #create(): void {
    const { store, settings } = this.run;
    const { defaultMode } = settings.value.permissions;
    const { mode = defaultMode, project, uses = [], ...options } = this.chat.options;
    store.whole.create({
      ...this.chat,
      title: truncate(this.chat.title.replace(/\s+/g, ' ').trim(), LIMITS.titleChars) || 'Untitled',
      project: this.#project,
      // The default for web search is for new chats.
      options: { ...options, webSearch: false, mode: isLooser(mode, defaultMode) ? defaultMode : mode },
    });
    for (const use of uses) store.spending.add({ chatId: this.#id, use });
  }

  /** Gives how many were new. */
  #addEntries(tree: TreeNode[], ids: Renumbering, old?: OldChat): number {
    const { whole, calls } = this.run.store;
    const known = Map.groupBy(tree, identityOf);
    let added = 0;
    for (const { id, parent: formerParent, at, body, calls: own } of this.entries) {
      const parent = formerParent === null ? null : ids.entries.get(formerParent);
      if (parent === undefined) continue;
      const alike = known.get(identityOf({ parent, at, body })) ?? [];
      const place = alike.findIndex((node) => holdsAllOf(node.body, body));
      const [same] = place < 0 ? [] : alike.splice(place, 1);
      const entryId = same?.id ?? whole.add(this.#id, parent, at, ids.body(old?.entry(body) ?? body));
      ids.entries.set(id, entryId);
      if (!same) added++;
      for (const call of own.map((one) => ids.call(old?.call(one) ?? one, entryId)))
        // An earlier export may have been made while the call was still running.
        if (!same || (call.state === 'done' && calls.get(this.#id, call.id)?.state !== 'done'))
          calls.save(call);
    }
    return added;
  }

  /** A chat that has been carried on here stays on its own branch. False if it stays. */
  #moveLeaf(here: WholeChat | undefined, before: TreeNode[], ids: Renumbering, added: number): boolean {
    const { whole } = this.run.store;
    const arrived = [...ids.entries.values()];
    const leaf = ids.entries.get(this.chat.leaf ?? 0) ?? arrived.at(-1);
    const current = before.find(({ id }) => id === here?.leaf);
    const isOwn = current && !arrived.includes(current.id) && originOf(current.body) === undefined;
    const stopsShort = before.some(({ parent }) => parent === current?.id);
    if (leaf === undefined || leaf === current?.id || isOwn || (added === 0 && !stopsShort)) return false;
    whole.moveLeaf(this.#id, leaf);
    whole.advanceDate(this.#id, this.chat.updatedAt);
    return true;
  }

  /** The blank chat may hold a draft already, which is kept. */
  #restoreDraft(text: string, arriving: Chip[], old?: OldChat): void {
    const { store, drafts, skip } = this.run;
    const isBlankChat = this.chat.leaf === null;
    const kept = isBlankChat ? store.unsent.chips(this.#id) : [];
    const chips = (old?.chips(arriving) ?? arriving).filter(({ id }) => !kept.some((chip) => chip.id === id));
    // Send would read the source, and someone else's archive could name any file here. So only what it holds is kept.
    const held = chips.flatMap((chip): Chip[] => {
      if (chip.state === 'ready')
        return [
          chip.source.kind === 'file'
            ? { ...chip, source: store.blobs.asUpload(this.#id, chip.attachment.parts) }
            : chip,
        ];
      if (chip.mentioned && chip.source.kind === 'resource') return [{ ...chip, state: 'unread' }];
      skip(chip.name, 'It was attached to a draft, and the archive does not hold it.');
      return [];
    });
    store.unsent.saveChips(this.#id, [...kept, ...held]);
    if (store.unsent.text(this.#id).includes(text)) return;
    if (isBlankChat) store.afterCommit(() => drafts.prepend(this.#id, text));
    else store.unsent.saveText(this.#id, text);
  }
}
