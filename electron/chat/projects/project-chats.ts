import { rmSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { basename, join, sep } from 'node:path';
import type { AttachmentSource } from '#shared/content/content';
import { Problem } from '#shared/base/failure';
import { canonicalJson, sameJson } from '#shared/json/json';
import { attachedPins, type Pin, type ProjectCost, type ProjectSetup } from '#shared/chat/projects';
import type { Drafts } from '../../context/drafts';
import type { Store } from '../../store/store';
import type { NoteEditor } from '../memory/note-editor';
import type { Chat } from '../chat';
import type { Organiser } from '../organiser';
import { titleOf } from '../titles';
import type { Briefing } from '../request/briefing';
import { contextCost } from '../request/cost';
import { asSentTo } from '../request/fitting';

const keysOf = (sources: AttachmentSource[]): Set<string> =>
  new Set(sources.map((source) => canonicalJson(source)));

const nameOf = (pin: Pin): string => (pin.kind === 'file' ? basename(pin.path) : pin.uri);

/** How a project and its chats bear on each other. What it pins waits as chips in its blank chat. */
export class ProjectChats {
  constructor(
    private readonly home: string,
    private readonly store: Store,
    private readonly chatOf: (chatId: string) => Chat,
    private readonly drafts: Drafts,
    private readonly briefing: Briefing,
    private readonly organiser: Organiser,
    private readonly noteEditor: NoteEditor,
  ) {}

  /** Where an import puts the files that a project came with. It goes when the project does. */
  folderOf(projectId: string): string {
    return join(this.home, 'projects', encodeURIComponent(projectId).replaceAll('.', '%2E'));
  }

  /** Gives the chat in which a new one begins, and starts to read what is pinned, unless the person has removed its chip. */
  newChat(projectId?: string): string {
    const pinned = projectId === undefined ? [] : attachedPins(this.store.projects.get(projectId));
    const chatId = this.blank(projectId);
    const offered = this.store.chats.get(chatId).options.offeredPins ?? [];
    const removed = keysOf(offered).difference(keysOf(this.drafts.chips(chatId).map(({ source }) => source)));
    for (const pin of pinned) if (!removed.has(canonicalJson(pin))) this.drafts.attach(chatId, pin);
    if (!sameJson(offered, pinned)) this.store.chats.setOptions(chatId, { offeredPins: pinned });
    return chatId;
  }

  change(projectId: string, change: Partial<ProjectSetup>): void {
    const before = attachedPins(this.store.projects.get(projectId));
    this.store.projects.change(projectId, change);
    const pinned = attachedPins(this.store.projects.get(projectId));
    if (sameJson(before, pinned)) return;
    const chatId = this.newChat(projectId);
    const unpinned = keysOf(before).difference(keysOf(pinned));
    for (const { id, source } of this.drafts.chips(chatId))
      if (unpinned.has(canonicalJson(source))) this.drafts.remove(chatId, id);
  }

  /** An imported document is deleted once this can no longer be undone, so that importing again brings it back. */
  unpin(projectId: string, pin: Pin): void {
    const pinsNow = (): Pin[] => this.store.projects.get(projectId).pinned;
    const place = pinsNow().findIndex((other) => sameJson(other, pin));
    if (place < 0) return;
    this.change(projectId, { pinned: pinsNow().toSpliced(place, 1) });
    const isPinned = (): boolean =>
      this.store.projects.find(projectId)?.pinned.some((other) => sameJson(other, pin)) ?? true;
    const isOwn = pin.kind === 'file' && pin.imported && pin.path.startsWith(this.folderOf(projectId) + sep);
    this.organiser.offerUndo({
      description: `${isOwn ? 'Deleted' : 'Unpinned'} “${nameOf(pin)}”`,
      undo: () => isPinned() || this.change(projectId, { pinned: pinsNow().toSpliced(place, 0, pin) }),
      finish: () => isOwn && !isPinned() && rmSync(pin.path, { force: true }),
    });
  }

  /** Takes up, or drops, the pins and folders that an import named. */
  answerProposal(projectId: string, accept: boolean): void {
    const { name, pinned, folders, proposed } = this.store.projects.get(projectId);
    if (!proposed) return;
    const added = accept ? proposed : { pinned: [], folders: [] };
    this.change(projectId, {
      pinned: [...pinned, ...added.pinned.filter((pin) => !keysOf(pinned).has(canonicalJson(pin)))],
      folders: [...new Set([...folders, ...added.folders])],
      proposed: undefined,
    });
    this.organiser.offerUndo({
      description: `${accept ? 'Added the imported pins and folders to' : 'Discarded the imported pins and folders of'} “${name}”`,
      undo: () =>
        this.store.projects.find(projectId) && this.change(projectId, { pinned, folders, proposed }),
    });
  }

  async cost(projectId: string): Promise<ProjectCost> {
    const project = this.store.projects.get(projectId);
    const chat = this.chatOf(this.newChat(projectId));
    const chips = new Map(
      (await this.drafts.whenRead(chat.id)).map((chip) => [canonicalJson(chip.source), chip]),
    );
    const { window, tools, messages } = contextCost(chat, this.briefing);
    const costs = project.pinned.map((pin) => {
      if (!attachedPins(project).includes(pin)) return { name: nameOf(pin), tokens: 0 };
      const chip = chips.get(canonicalJson(pin));
      if (!chip)
        return {
          name: nameOf(pin),
          tokens: 0,
          problem: 'You removed it from the next chat. Later ones will have it.',
        };
      if (chip.state !== 'ready')
        return {
          name: chip.name,
          tokens: 0,
          problem: chip.state === 'failed' ? chip.reason : undefined,
        };
      const { name, tokens, warning } = asSentTo(chat.scope, chip.attachment, this.store.blobs);
      return { name, tokens, problem: warning };
    });
    return { window, tools, instructions: messages, pinned: costs };
  }

  /** A chat keeps its model and mode, and takes the project's instructions and servers from its next request. */
  move(chatId: string, projectId?: string): void {
    if (projectId !== undefined) this.store.projects.get(projectId);
    if (this.chatOf(chatId).path.length === 0) throw new Problem('Start a new chat in that project instead.');
    this.store.chats.move(chatId, projectId);
  }

  /** Its chats stay, outside any project, and so does what was typed for its next one. */
  async delete(projectId: string): Promise<void> {
    const { chats, projects, unsent } = this.store;
    const blank = this.blank(projectId);
    const typed = unsent.text(blank);
    if (typed) this.drafts.prepend(this.blank(), typed);
    this.noteEditor.eraseOfProject(projectId);
    this.store.transaction(() => {
      chats.mark(blank, 'deleted', true);
      // Otherwise every chat outside a project could recall them.
      for (const { id } of chats.list().filter(({ project }) => project === projectId))
        chats.setOptions(id, { features: { ...chats.get(id).options.features, memory: false } });
      projects.delete(projectId);
    });
    chats.listChanged.emit();
    this.organiser.eraseDeleted();
    await rm(this.folderOf(projectId), { recursive: true, force: true });
  }

  /** A chat whose first message is still on its way is no longer blank. It gets a title, and so a row in the sidebar. */
  blank(projectId?: string): string {
    const { chats, unsent } = this.store;
    const chatId = chats.blank(projectId);
    const waiting = unsent.outgoing().findLast((outgoing) => outgoing.chatId === chatId);
    if (!waiting) return chatId;
    chats.touch(
      chatId,
      titleOf({ kind: 'user', text: waiting.text || (waiting.chips[0]?.name ?? ''), attachments: [] }) ||
        'New chat',
    );
    return chats.blank(projectId);
  }
}
