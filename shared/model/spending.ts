export interface Usage {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
  /** Web searches, which have a fee of their own. */
  searches?: number;
}

/** What a reply has cost so far. One that uses tools takes several requests. */
export interface ReplyUsage extends Usage {
  requests: number;
}

const TOKEN_KINDS = ['input', 'output', 'cacheRead', 'cacheWrite'] as const;

/** Dollars per million tokens, and per thousand searches. A rate that is absent is not known. */
export type Rates = Partial<Usage>;

/** What one model at one provider was used for. Only tokens are stored, so a corrected price corrects every sum. */
export interface ModelUse extends ReplyUsage {
  provider: string;
  model: string;
  /** Anthropic's own id for the model, if it is Claude. */
  claude?: string;
}

export interface PricedUse extends ModelUse {
  providerLabel: string;
  modelName: string;
  rates: Rates;
  /** Where the rates come from, as a sentence. */
  basis?: string;
}

export interface Bill {
  /** Absent if nothing has a price. */
  dollars?: number;
  /** The models that used tokens which `dollars` leaves out. */
  unpriced: PricedUse[];
}

export const isSameModel = (a: ModelUse, b: ModelUse): boolean =>
  a.provider === b.provider && a.model === b.model;

export function totalUsage(all: ReplyUsage[]): ReplyUsage {
  const total = { requests: 0, input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
  for (const usage of all) for (const key of ['requests', ...TOKEN_KINDS] as const) total[key] += usage[key];
  const searches = all.reduce((sum, usage) => sum + (usage.searches ?? 0), 0);
  return searches > 0 ? { ...total, searches } : total;
}

export function addUse(uses: ModelUse[], use: ModelUse): ModelUse[] {
  const same = uses.find((other) => isSameModel(other, use));
  if (!same) return [...uses, use];
  const sum = { ...same, claude: use.claude ?? same.claude, ...totalUsage([same, use]) };
  return uses.map((other) => (other === same ? sum : other));
}

export function billOf(uses: PricedUse[]): Bill {
  const bill: Bill = { unpriced: [] };
  for (const use of uses) {
    const kinds = TOKEN_KINDS.filter((kind) => use[kind] > 0);
    for (const kind of kinds) {
      const rate = use.rates[kind];
      if (rate !== undefined) bill.dollars = (bill.dollars ?? 0) + (use[kind] * rate) / 1e6;
    }
    if (use.searches && use.rates.searches)
      bill.dollars = (bill.dollars ?? 0) + (use.searches * use.rates.searches) / 1e3;
    // Every request uses tokens, so a count of zero means that the endpoint does not report them.
    if (kinds.length === 0 || kinds.some((kind) => use.rates[kind] === undefined)) bill.unpriced.push(use);
  }
  return bill;
}

/** A smaller price or count of tokens is left to the details. */
export const NOTABLE = { dollars: 0.25, tokens: 1_000 };

/** What the provider charges for the next request's input, in dollars for one token. */
export interface InputPrice {
  fresh: number;
  /** The start of the request that the provider still holds from the last one. */
  cache?: { rate: number; tokens: number; until: number };
}

export function inputDollars({ fresh, cache }: InputPrice, tokens: number, now: number): number {
  const cached = cache && now < cache.until ? Math.min(tokens, cache.tokens) : 0;
  return cached * (cache?.rate ?? 0) + (tokens - cached) * fresh;
}
