import { count } from '#shared/text/format';

const NOUNS = { picture: 'picture', chart: 'chart', object: 'embedded object' };
export type Omission = keyof typeof NOUNS;

/** What the text of a document lacks, in sentences for Claude and the person alike. */
export class Findings {
  readonly remarks = new Set<string>();
  readonly #losses = new Set<string>();
  readonly #omitted = new Map<Omission, number>();

  lose(sentence: string): void {
    this.#losses.add(sentence);
  }

  /** Returns what stands in its place in the text. */
  omit(kind: Omission, description = ''): string {
    this.#omitted.set(kind, (this.#omitted.get(kind) ?? 0) + 1);
    return `[${[`Not included: ${NOUNS[kind]}`, description.trim()].filter(Boolean).join(', ')}]`;
  }

  /** A sheet's chart shows nothing that its cells do not. */
  omitChartOfCells(): string {
    this.remarks.add('Charts are not sent, only the cells.');
    return '[Not included: chart]';
  }

  get losses(): string[] {
    const counts = [...this.#omitted].map(([kind, number]) => count(number, NOUNS[kind]));
    const omitted = `Its text is sent without ${new Intl.ListFormat('en').format(counts)}.`;
    return [...(counts.length > 0 ? [omitted] : []), ...this.#losses];
  }
}
