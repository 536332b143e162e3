import { Emitter } from '#shared/base/emitter';
import { sameJson } from '#shared/json/json';
import { addUse, type ModelUse, type PricedUse, type Rates, totalUsage } from '#shared/model/spending';
import type { Remembered } from '../../store/remembered';
import { type Charge, monthOf } from '../../store/spending';
import { saveIfPossible } from '../../store/sqlite/faults';
import type { Store } from '../../store/store';
import type { Models } from '../models';
import type { ModelTraits } from '../traits';
import { hasPrice, type Terms, withPrice } from './prices';

/** What each chat and each month has cost. */
export class Ledger {
  readonly changed = new Emitter();
  /** Charges that the storage refused. They count meanwhile, and are saved with the next one. */
  #unsaved: Charge[] = [];
  /** What each provider last said of its prices, so that removing one does not lower past costs. */
  readonly #lastTerms: Remembered<Terms>;

  constructor(
    private readonly store: Store,
    private readonly models: Models,
  ) {
    this.#lastTerms = store.remember('prices');
    for (const { name } of models.providers.all) this.#keepTerms(name);
    models.providers.changed.on((name) => this.#keepTerms(name));
    models.used.on(({ model, usage, chatId }) => {
      const use = { provider: model.provider, model: model.id, claude: model.claude?.id, ...usage };
      this.#unsaved.push({ chatId, month: monthOf(Date.now()), use });
      this.save();
      this.changed.emit();
    });
  }

  ofChat(chatId: string): PricedUse[] {
    return this.#priced(this.store.spending.total('chat_id', chatId), (charge) => charge.chatId === chatId);
  }

  thisMonth(): PricedUse[] {
    const month = monthOf(Date.now());
    return this.#priced(this.store.spending.total('month', month), (charge) => charge.month === month);
  }

  ratesOf({ provider, id: model, claude }: ModelTraits): Rates {
    return withPrice({ provider, model, claude: claude?.id, ...totalUsage([]) }, this.#termsOf(provider))
      .rates;
  }

  save(): void {
    if (this.#unsaved.length === 0 || !this.store.isOpen) return;
    saveIfPossible(() => {
      this.store.transaction(() => this.#unsaved.forEach((charge) => this.store.spending.add(charge)));
      this.#unsaved = [];
    });
  }

  /** A price that has left the settings holds on, unless it only overrode Anthropic's list for a model that is still there. */
  #termsOf(name: string): Terms | undefined {
    const [provider, last] = [this.models.providers.find(name), this.#lastTerms.get(name)];
    if (!provider) return last;
    const { label, destination, models } = provider;
    const dropped = Object.entries(last?.models ?? {}).filter(
      ([id, overrides]) => hasPrice(id, overrides) && !hasPrice(id, models[id]),
    );
    return { label, destination, models: { ...models, ...Object.fromEntries(dropped) } };
  }

  #keepTerms(name: string): void {
    const terms = this.#termsOf(name);
    if (terms && !sameJson(terms, this.#lastTerms.get(name)))
      saveIfPossible(() => this.#lastTerms.set(name, terms));
  }

  #priced(saved: ModelUse[], belongs: (charge: Charge) => boolean): PricedUse[] {
    const uses = this.#unsaved.filter(belongs).reduce((sum, { use }) => addUse(sum, use), saved);
    return uses.map((use) => withPrice(use, this.#termsOf(use.provider)));
  }
}
