import { isScripted } from '#shared/chat/calls';
import type { Item, Page } from '#shared/chat/chat';
import type { Attachment } from '#shared/content/content';
import type { AppState, Event } from '#shared/contract';
import type { Dispose } from '#shared/base/emitter';
import { messageOf, Problem, toFailure } from '#shared/base/failure';
import type { Core } from '../../core';
import { pageAt, pageBefore, toItem } from '../../chat/transcript';
import { saveIfPossible } from '../../store/sqlite/faults';
import type { Remembered } from '../../store/remembered';
import type { ProxyLogins } from '../network/proxy-logins';
import { costState, providersState, openChatState, serversState, settingsState } from './slices';

type Slice = keyof AppState;

/** Streamed text is sent about once a frame, however fast it arrives. */
const DELTA_BATCH_MS = 24;
/** The cost needs the whole conversation, so it follows the rest instead of holding it up. */
const COST_DELAY_MS = 60;
/** Activity reads its page again at most this often, however busy the calls are. */
const CALLS_DELAY_MS = 300;

const attachmentsOf = (items: Item[]): Attachment[] =>
  items.flatMap((item) => (item.kind === 'user' ? item.attachments : []));

/** Keeps the renderer's copy of the state up to date, with ordered batches of events. */
export class Mirror {
  chatId: string;
  readonly #memory: Remembered<string>;
  readonly #slices: { [Name in Slice]: () => AppState[Name] };
  readonly #dirty = new Set<Slice>();
  #hasSynced = false;
  #hasPainted = false;
  #outbox: Event[] = [];
  #sentAttachments: Attachment[] = [];
  #flushSoon?: NodeJS.Immediate;
  #flushLater?: NodeJS.Timeout;
  #costLater?: NodeJS.Timeout;
  #callsLater?: NodeJS.Timeout;
  #callsRevision = 0;
  #revision = 0;

  constructor(
    private readonly core: Core,
    readonly proxyLogins: ProxyLogins,
    private readonly deliver: (events: Event[]) => void,
  ) {
    const { store, chat } = core.basis;
    const { models, ledger } = core.model;
    const { conversation, transfers, organiser, briefing } = core.chats;
    this.#memory = store.remember('window');
    const last = this.#memory.get('chat');
    this.chatId = last && store.chats.has(last) ? last : store.chats.blank();
    this.#slices = {
      welcome: () => !this.#memory.get('welcomed') && models.providers.all.every(({ needsKey }) => needsKey),
      sidebarFolded: () => this.#memory.get('sidebar') === 'folded',
      providers: () => providersState(models),
      settings: () => settingsState(core),
      servers: () => serversState(core),
      chats: () => store.chats.list(),
      projects: () => store.projects.list(),
      notes: () => store.notes.list(),
      skillsRevision: () => ++this.#revision,
      indexRevision: () => ++this.#revision,
      transfer: () => transfers.current,
      undoable: () => organiser.undoable,
      activities: () => conversation.jobs.activities,
      callsRevision: () => this.#callsRevision,
      questions: () => core.mcp.questions.list,
      proxyQuestion: () => proxyLogins.question,
      chat: () => openChatState(core, chat(this.chatId)),
      cost: () => costState(chat(this.chatId), briefing, core.model.ledger),
      spending: () => ledger.ofChat(this.chatId),
    };
    this.#followState();
    this.#followOpenChat();
  }

  /** Sends everything, for a page that has just loaded. */
  sync(): void {
    this.#hasSynced = true;
    this.open(this.chatId);
    this.#invalidate(...(Object.keys(this.#slices) as Slice[]));
    const { store } = this.core.basis;
    if (store.repairReport)
      this.send({ name: 'failure', payload: { message: store.repairReport, remedies: ['settings'] } });
    store.repairReport = undefined;
  }

  open(chatId: string, focus?: number): void {
    const { store } = this.core.basis;
    const { streams, conversation } = this.core.chats;
    if (!store.chats.has(chatId)) throw new Problem('That chat has been deleted.');
    if (focus !== undefined) conversation.reveal(chatId, focus);
    this.chatId = chatId;
    if (store.chats.get(chatId).options.failedUnseen)
      saveIfPossible(() => store.chats.setOptions(chatId, { failedUnseen: undefined }));
    const page = focus === undefined ? pageBefore(store, chatId) : pageAt(store, chatId, focus, 'around');
    const draft = store.unsent.text(chatId);
    this.#sentAttachments = attachmentsOf(page.items);
    this.#watchAttachments();
    this.send({
      name: 'chat.opened',
      payload: { ...page, chatId, focus, draft, streaming: streams.soFar(chatId) },
    });
    this.#invalidate('chat', 'cost', 'spending');
    this.#refreshSkills();
    if (this.#memory.get('chat') !== chatId) saveIfPossible(() => this.#memory.set('chat', chatId));
  }

  more(chatId: string, side: 'before' | 'after', entryId: number): Page {
    const { store } = this.core.basis;
    const page =
      side === 'before' ? pageBefore(store, chatId, entryId) : pageAt(store, chatId, entryId, side);
    if (chatId === this.chatId)
      this.#sentAttachments[side === 'before' ? 'unshift' : 'push'](...attachmentsOf(page.items));
    this.#watchAttachments();
    return page;
  }

  /** From now on, the open chat has its cost counted and its provider's models listed. Launch waits for neither. */
  notePainted(): void {
    this.#hasPainted = true;
    this.#refreshSkills();
    this.#invalidate('chat', 'cost');
  }

  toggleSidebar(): void {
    this.#memory.set('sidebar', this.#slices.sidebarFolded() ? 'open' : 'folded');
    this.#invalidate('sidebarFolded');
  }

  finishWelcome(): void {
    this.#memory.set('welcomed', 'yes');
    this.#invalidate('welcome');
  }

  send(event: Event): void {
    const last = this.#outbox.at(-1);
    if (event.name !== 'chat.delta') this.#flushSoon ??= setImmediate(() => this.#flush());
    else this.#flushLater ??= setTimeout(() => this.#flush(), DELTA_BATCH_MS);
    if (
      event.name === 'chat.delta' &&
      last?.name === 'chat.delta' &&
      last.payload.index === event.payload.index
    )
      last.payload.text += event.payload.text;
    else this.#outbox.push(event);
  }

  #followState(): void {
    const { basis, model, mcp, context, tools, chats } = this.core;
    const sources: [{ changed: { on(listener: () => void): Dispose } }, ...Slice[]][] = [
      [model.models, 'providers', 'welcome', 'chat', 'cost', 'spending'],
      [model.ledger, 'spending'],
      [model.account.file, 'settings'],
      [basis.settings, 'settings', 'chat'],
      [{ changed: basis.store.chats.listChanged }, 'chats', 'chat'],
      [basis.store.projects, 'projects', 'chat', 'cost'],
      [basis.store.notes, 'notes', 'chat', 'cost'],
      [context.documents, 'indexRevision'],
      [context.skills, 'skillsRevision', 'chat', 'cost'],
      [mcp.servers, 'servers'],
      [mcp.questions, 'questions', 'servers'],
      [tools.toolbox, 'servers', 'cost'],
      [tools.consent, 'settings', 'chat', 'cost'],
      [context.live, 'chat'],
      [chats.conversation.jobs, 'activities'],
      [chats.conversation.returnedRuns, 'chat'],
      [chats.transfers, 'transfer'],
      [chats.organiser, 'undoable'],
      [this.proxyLogins, 'proxyQuestion'],
    ];
    for (const [source, ...slices] of sources) source.changed.on(() => this.#invalidate(...slices));
    basis.store.calls.saved.on(() => {
      if (this.#callsLater) return;
      this.#callsLater = setTimeout(() => {
        this.#callsLater = undefined;
        this.#callsRevision++;
        this.#invalidate('callsRevision');
      }, CALLS_DELAY_MS);
    });
  }

  #followOpenChat(): void {
    const { store } = this.core.basis;
    const { drafts } = this.core.context;
    const { streams, conversation } = this.core.chats;
    const sendFor = (chatId: string, event: Event): void => {
      if (chatId === this.chatId) this.send(event);
    };
    store.calls.saved.on(
      (call) => isScripted(call) || sendFor(call.chatId, { name: 'chat.call', payload: call }),
    );
    store.calls.saved.on(
      (call) => store.chats.isScratch(call.chatId) && this.send({ name: 'servers.call', payload: call }),
    );
    streams.reshaped.on(({ chatId, segments }) =>
      sendFor(chatId, { name: 'chat.streaming', payload: segments }),
    );
    streams.grew.on(({ chatId, delta }) => sendFor(chatId, { name: 'chat.delta', payload: delta }));
    streams.ended.on((chatId) => sendFor(chatId, { name: 'chat.streamEnded', payload: null }));
    drafts.restored.on(({ chatId, text }) => sendFor(chatId, { name: 'draft.restored', payload: text }));
    store.entries.branched.on((chatId) => chatId === this.chatId && this.open(chatId));
    conversation.jobs.failed.on((error) => this.send({ name: 'failure', payload: toFailure(error) }));
    store.upkeep.failed.on((error) => {
      const message = `A deleted chat is not yet erased from the disk (${messageOf(error)}). Trefoil will keep trying.`;
      this.send({ name: 'failure', payload: { message, remedies: [] } });
    });
    store.repaired.on(() => {
      if (!store.chats.has(this.chatId)) this.chatId = store.chats.blank();
      // A page that has not loaded yet will ask by itself.
      if (this.#hasSynced) this.sync();
    });
    drafts.chipsChanged.on(() => this.#invalidate('chat'));
    store.entries.appended.on(({ chatId, entry }) => {
      if (chatId !== this.chatId) {
        const hasFailed = entry.kind === 'notice' && entry.tone === 'error';
        if (hasFailed) saveIfPossible(() => store.chats.setOptions(chatId, { failedUnseen: true }));
        return;
      }
      const item = toItem(entry);
      this.#invalidate('cost');
      if (!item) return;
      this.send({ name: 'chat.item', payload: item });
      this.#sentAttachments.push(...attachmentsOf([item]));
    });
  }

  #refreshSkills(): void {
    if (this.#hasPainted) void this.core.context.skills.refresh(this.core.basis.scopeOf(this.chatId).project);
  }

  #watchAttachments(): void {
    const { drafts, live } = this.core.context;
    const inDraft = drafts
      .chips(this.chatId)
      .flatMap((chip) => (chip.state === 'ready' ? [chip.attachment] : []));
    live.watch(this.chatId, [...this.#sentAttachments, ...inDraft]);
  }

  /** A slice that fails must not hold back the others, or the events behind it. */
  #read(slice: Slice): [Slice, unknown][] {
    try {
      return [[slice, this.#slices[slice]()]];
    } catch (error) {
      this.#outbox.push({ name: 'failure', payload: toFailure(error) });
      return [];
    }
  }

  #invalidate(...slices: Slice[]): void {
    for (const slice of slices) if (slice !== 'cost') this.#dirty.add(slice);
    if (this.#dirty.size > 0) this.#flushSoon ??= setImmediate(() => this.#flush());
    if (!slices.includes('cost') || this.#costLater || !this.#hasPainted) return;
    this.#costLater = setTimeout(() => {
      this.#costLater = undefined;
      this.#dirty.add('cost');
      this.#flush();
    }, COST_DELAY_MS);
  }

  #flush(): void {
    clearImmediate(this.#flushSoon);
    clearTimeout(this.#flushLater);
    this.#flushSoon = this.#flushLater = undefined;
    if (!this.core.basis.store.isOpen) return;
    if (this.#dirty.has('chat')) {
      this.#watchAttachments();
      if (this.#hasPainted)
        this.core.model.models.loadOnce(this.core.basis.scopeOf(this.chatId).model.provider);
    }
    const slices = [...this.#dirty];
    this.#dirty.clear();
    const state = Object.fromEntries(slices.flatMap((slice) => this.#read(slice)));
    const events: Event[] =
      slices.length > 0 ? [{ name: 'state', payload: state }, ...this.#outbox] : this.#outbox;
    this.#outbox = [];
    if (events.length > 0) this.deliver(events);
  }
}
