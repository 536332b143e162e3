import { setImmediate as nextTurn } from 'node:timers/promises';
import { Emitter } from '#shared/base/emitter';
import { DEFAULT_PROVIDER } from '#shared/model/providers';
import { addUse, type ModelUse, type Spending } from '#shared/model/spending';
import { saveIfPossible, unlessDamaged, untilSaved } from '../../store/sqlite/faults';
import type { Store } from '../../store/store';
import { type Charge, type EarlierReply, monthOf } from '../../store/tallies';
import { readClaudeId } from '../claude-id';
import type { Models } from '../models';
import { withPrice } from './prices';

const ENTRIES_PER_SLICE = 200;

function chargeFor({ chatId, at, provider, model, usage }: EarlierReply): Charge {
  const claude = readClaudeId(model)?.id;
  return {
    chatId,
    at,
    use: { provider: provider ?? DEFAULT_PROVIDER, model, claude, requests: 1, ...usage },
  };
}

/** What each chat and each month has cost. */
export class Ledger {
  readonly changed = new Emitter();
  readonly #closed = new AbortController();
  /** Charges that the storage refused. They count meanwhile, and are saved with the next one. */
  #unsaved: Charge[] = [];
  #counted?: Promise<void>;
  #isCounting = false;

  constructor(
    private readonly store: Store,
    private readonly models: Models,
  ) {
    models.used.on(({ model, usage, chatId }) => {
      const use = {
        provider: model.provider,
        model: model.id,
        claude: model.claude?.id,
        requests: 1,
        ...usage,
      };
      this.#unsaved.push({ chatId, at: Date.now(), use });
      this.#save();
      this.changed.emit();
    });
  }

  ofChat(chatId: string): Spending {
    return this.#priced(this.store.tallies.ofChat(chatId), (charge) => charge.chatId === chatId);
  }

  thisMonth(): Spending {
    const month = monthOf(Date.now());
    return this.#priced(this.store.tallies.ofMonth(month), ({ at }) => monthOf(at) === month);
  }

  /** Adds the replies that an earlier version stored, a slice at a time. After an exit it goes on where it was. */
  countEarlier(): Promise<void> {
    return (this.#counted ??= this.#countInSlices());
  }

  close(): void {
    this.#closed.abort();
    this.#save();
  }

  async #countInSlices(): Promise<void> {
    const { signal } = this.#closed;
    if (!unlessDamaged(() => this.store.tallies.newestUnread())) return;
    this.#isCounting = true;
    this.changed.emit();
    while (await untilSaved(() => !signal.aborted && unlessDamaged(() => this.#countSlice()), signal))
      await nextTurn();
    this.#isCounting = false;
    this.changed.emit();
  }

  /** Says whether more is left. A damaged entry costs the count its slice, and no more. */
  #countSlice(): boolean {
    const { tallies } = this.store;
    const upTo = tallies.newestUnread();
    const above = Math.max(0, upTo - ENTRIES_PER_SLICE);
    const replies = unlessDamaged(() => tallies.earlierReplies(above, upTo)) ?? [];
    this.store.transaction(() => {
      tallies.add(replies.map(chargeFor));
      tallies.markReadAbove(above);
    });
    return above > 0;
  }

  #save(): void {
    if (this.#unsaved.length === 0 || !this.store.isOpen) return;
    saveIfPossible(() =>
      unlessDamaged(() => {
        this.store.tallies.add(this.#unsaved);
        this.#unsaved = [];
      }),
    );
  }

  #priced(saved: ModelUse[], belongs: (charge: Charge) => boolean): Spending {
    const uses = this.#unsaved.filter(belongs).reduce((sum, { use }) => addUse(sum, use), saved);
    return {
      uses: uses.map((use) => withPrice(use, this.models.providers.find(use.provider))),
      isCounting: this.#isCounting,
    };
  }
}
