import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { Problem } from '#shared/base/failure';
import { canonicalJson } from '#shared/json/json';
import type { Pin, ProjectCost, ProjectSetup } from '#shared/chat/projects';
import type { Drafts } from '../../context/drafts';
import type { Store } from '../../store/store';
import type { Chat } from '../chat';
import type { Briefing } from '../request/briefing';
import { contextCost } from '../request/cost';
import { asSentTo } from '../request/fitting';

const keysOf = (pins: Pin[]): Set<string> => new Set(pins.map((pin) => canonicalJson(pin)));

/** How a project and its chats bear on each other. What it pins waits as chips in its blank chat. */
export class ProjectChats {
  constructor(
    private readonly home: string,
    private readonly store: Store,
    private readonly chatOf: (chatId: string) => Chat,
    private readonly drafts: Drafts,
    private readonly briefing: Briefing,
  ) {}

  /** Where an import puts the files that a project came with. It goes when the project does. */
  folderOf(projectId: string): string {
    return join(this.home, 'projects', encodeURIComponent(projectId).replaceAll('.', '%2E'));
  }

  /** Gives the chat in which a new one begins, and starts to read what is pinned. */
  newChat(projectId?: string): string {
    const pinned = projectId === undefined ? [] : this.store.projects.get(projectId).pinned;
    const chatId = this.store.chats.blank(projectId);
    for (const pin of pinned) this.drafts.attach(chatId, pin);
    return chatId;
  }

  change(projectId: string, change: Partial<ProjectSetup>): void {
    const before = this.store.projects.get(projectId).pinned;
    this.store.projects.change(projectId, change);
    const { pinned } = change;
    if (!pinned) return;
    const chatId = this.newChat(projectId);
    const unpinned = keysOf(before).difference(keysOf(pinned));
    for (const { id, source } of this.drafts.chips(chatId))
      if (unpinned.has(canonicalJson(source))) this.drafts.remove(chatId, id);
  }

  async cost(projectId: string): Promise<ProjectCost> {
    const { pinned } = this.store.projects.get(projectId);
    const chat = this.chatOf(this.newChat(projectId));
    const chips = new Map(
      (await this.drafts.whenRead(chat.id)).map((chip) => [canonicalJson(chip.source), chip]),
    );
    const { window, tools, messages } = contextCost(chat, this.briefing);
    const costs = pinned.map((pin) => {
      const chip = chips.get(canonicalJson(pin));
      if (chip?.state !== 'ready')
        return {
          name: chip?.name ?? '',
          tokens: 0,
          problem: chip?.state === 'failed' ? chip.reason : undefined,
        };
      const { name, tokens, warning } = asSentTo(chat.scope.model, chip.attachment, this.store.blobs);
      return { name, tokens, problem: warning };
    });
    return { window, tools, instructions: messages, pinned: costs };
  }

  /** A chat keeps its model and mode, and takes the project's instructions and servers from its next request. */
  move(chatId: string, projectId?: string): void {
    if (projectId !== undefined) this.store.projects.get(projectId);
    if (this.chatOf(chatId).path.length === 0) throw new Problem('Start a new chat in that project instead.');
    this.store.chats.setOptions(chatId, { project: projectId });
  }

  /** Its chats stay, outside any project, and so does what was typed for its next one. */
  async delete(projectId: string): Promise<void> {
    const { chats, projects, unsent } = this.store;
    const blank = chats.blank(projectId);
    const typed = unsent.text(blank);
    if (typed) this.drafts.prepend(chats.blank(), typed);
    this.store.transaction(() => {
      chats.mark(blank, 'deleted', true);
      chats.release(projectId);
    });
    projects.delete(projectId);
    await rm(this.folderOf(projectId), { recursive: true, force: true });
  }
}
