import type { Item, Page } from '#shared/chat/chat';
import type { Attachment } from '#shared/content/content';
import type { AppState, Event } from '#shared/contract';
import type { Dispose } from '#shared/base/emitter';
import { Problem, toFailure } from '#shared/base/failure';
import type { Core } from '../../core';
import type { ProxyLogins } from '../network/proxy-logins';
import { pageAt, pageBefore, toItem } from '../../chat/transcript';
import { saveIfPossible } from '../../store/sqlite/faults';
import { DamageReport } from './damage-report';
import type { Remembered } from '../../store/remembered';
import { chipsState, costState, providersState, openChatState, serversState, settingsState } from './slices';

type Slice = keyof AppState;

/** Streamed text is sent about once a frame, however fast it arrives. */
const DELTA_BATCH_MS = 24;
/** The cost needs the whole conversation, so it follows the rest instead of holding it up. */
const COST_DELAY_MS = 60;

const NO_PAGE: Page = { items: [], calls: [], forks: [] };

const attachmentsOf = (items: Item[]): Attachment[] =>
  items.flatMap((item) => (item.kind === 'user' ? item.attachments : []));

/** Keeps the renderer's copy of the state up to date, with ordered batches of events. */
export class Mirror {
  chatId: string;
  readonly #memory: Remembered<string>;
  readonly #damage: DamageReport;
  readonly #slices: { [Name in Slice]: () => AppState[Name] };
  readonly #dirty = new Set<Slice>();
  #greeting?: Event;
  #hasPainted = false;
  #outbox: Event[] = [];
  #sentAttachments: Attachment[] = [];
  #flushSoon?: NodeJS.Immediate;
  #flushLater?: NodeJS.Timeout;
  #costLater?: NodeJS.Timeout;

  constructor(
    private readonly core: Core,
    readonly proxyLogins: ProxyLogins,
    private readonly deliver: (events: Event[]) => void,
  ) {
    const { store, models, questions, conversation } = core;
    this.#damage = new DamageReport(store.damage);
    this.#memory = store.remember('window');
    const last = this.#memory.get('chat');
    this.chatId = last && store.chats.has(last) ? last : store.chats.blank();
    this.#slices = {
      welcome: () => !this.#memory.get('welcomed') && models.providers.all.every(({ needsKey }) => needsKey),
      sidebarFolded: () => this.#memory.get('sidebar') === 'folded',
      providers: () => providersState(core),
      settings: () => settingsState(core),
      servers: () => serversState(core),
      chats: () => store.chats.list(),
      projects: () => store.projects.list(),
      transfer: () => core.transfers.current,
      undoable: () => core.organiser.undoable,
      activities: () => conversation.jobs.activities,
      questions: () => questions.list,
      proxyQuestion: () => proxyLogins.question,
      chat: () => ({
        ...openChatState(core, this.chatId),
        chips: this.#fromChat(() => chipsState(core, this.chatId)) ?? [],
        damage: this.#damage.about(this.chatId),
      }),
      cost: () => this.#fromChat(() => costState(core, this.chatId)),
      spending: () => this.#fromChat(() => core.ledger.ofChat(this.chatId)),
    };
    if (store.copyBeforeRepair) {
      const message = `Trefoil has repaired its database, keeping all that could be read. The damaged file is at ${store.copyBeforeRepair}.`;
      this.#greeting = { name: 'failure', payload: { message, remedies: [] } };
    }
    this.#followState();
    this.#followOpenChat();
  }

  /** Sends everything, for a page that has just loaded. */
  sync(): void {
    this.open(this.chatId);
    if (this.#greeting) this.send(this.#greeting);
    this.#greeting = undefined;
    this.#invalidate(...(Object.keys(this.#slices) as Slice[]));
  }

  open(chatId: string, focus?: number): void {
    const { store, streams, conversation } = this.core;
    if (!store.chats.has(chatId)) throw new Problem('That chat has been deleted.');
    if (focus !== undefined) conversation.reveal(chatId, focus);
    this.chatId = chatId;
    if (store.chats.get(chatId).options.failedUnseen)
      saveIfPossible(() => store.chats.setOptions(chatId, { failedUnseen: undefined }));
    const page =
      this.#fromChat(() =>
        focus === undefined ? pageBefore(store, chatId) : pageAt(store, chatId, focus, 'around'),
      ) ?? NO_PAGE;
    const draft = this.#fromChat(() => store.unsent.text(chatId)) ?? '';
    this.#sentAttachments = attachmentsOf(page.items);
    this.#watchAttachments();
    this.send({
      name: 'chat.opened',
      payload: { ...page, chatId, focus, draft, streaming: streams.soFar(chatId) },
    });
    this.#invalidate('chat', 'cost', 'spending');
    if (this.#memory.get('chat') !== chatId) saveIfPossible(() => this.#memory.set('chat', chatId));
  }

  more(chatId: string, side: 'before' | 'after', entryId: number): Page {
    const { store } = this.core;
    const page =
      this.#damage.attempt(chatId, () =>
        side === 'before' ? pageBefore(store, chatId, entryId) : pageAt(store, chatId, entryId, side),
      ) ?? NO_PAGE;
    if (chatId === this.chatId)
      this.#sentAttachments[side === 'before' ? 'unshift' : 'push'](...attachmentsOf(page.items));
    this.#watchAttachments();
    return page;
  }

  /** From now on, the open chat has its cost counted and its provider's models listed. Launch waits for neither. */
  notePainted(): void {
    this.#hasPainted = true;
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
    const { store, models, settings, servers, consent, toolbox, questions, conversation, live } = this.core;
    const sources: [{ on(listener: () => void): Dispose }, ...Slice[]][] = [
      [models.changed, 'providers', 'welcome', 'chat', 'cost'],
      [settings.changed, 'settings', 'chat'],
      [models.changed, 'spending'],
      [this.core.ledger.changed, 'spending'],
      [servers.changed, 'servers'],
      [toolbox.changed, 'servers', 'cost'],
      [consent.changed, 'settings', 'chat', 'cost'],
      [questions.changed, 'questions', 'servers'],
      [store.chats.listChanged, 'chats', 'chat'],
      [store.projects.changed, 'projects', 'chat', 'cost'],
      [conversation.jobs.changed, 'activities'],
      [this.core.transfers.changed, 'transfer'],
      [live.changed, 'chat'],
      [this.core.conversation.returnedRuns.changed, 'chat'],
      [this.proxyLogins.changed, 'proxyQuestion'],
      [this.#damage.changed, 'chat'],
      [this.core.organiser.changed, 'undoable'],
    ];
    for (const [source, ...slices] of sources) source.on(() => this.#invalidate(...slices));
  }

  #followOpenChat(): void {
    const { store, streams, drafts } = this.core;
    const sendFor = (chatId: string, event: Event): void => {
      if (chatId === this.chatId) this.send(event);
    };
    store.calls.saved.on((call) => sendFor(call.chatId, { name: 'chat.call', payload: call }));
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
    this.core.conversation.jobs.failed.on((error) =>
      this.send({ name: 'failure', payload: toFailure(error) }),
    );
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

  #watchAttachments(): void {
    this.#fromChat(() => {
      const inDraft = this.core.drafts
        .chips(this.chatId)
        .flatMap((chip) => (chip.state === 'ready' ? [chip.attachment] : []));
      this.core.live.watch(this.chatId, [...this.#sentAttachments, ...inDraft]);
    });
  }

  #fromChat<Value>(read: () => Value): Value | undefined {
    return this.#damage.attempt(this.chatId, read);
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
    this.#costLater = setTimeout(() => void this.#sendCost(), COST_DELAY_MS);
  }

  async #sendCost(): Promise<void> {
    let read: string | undefined;
    while (read !== this.chatId) await this.core.store.entries.readAhead((read = this.chatId));
    this.#costLater = undefined;
    this.#dirty.add('cost');
    this.#flush();
  }

  #flush(): void {
    clearImmediate(this.#flushSoon);
    clearTimeout(this.#flushLater);
    this.#flushSoon = this.#flushLater = undefined;
    if (!this.core.store.isOpen) return;
    if (this.#dirty.has('chat')) {
      this.#watchAttachments();
      if (this.#hasPainted)
        this.#fromChat(() => this.core.models.loadOnce(this.core.chat(this.chatId).scope.model.provider));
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
