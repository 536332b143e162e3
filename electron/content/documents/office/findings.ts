import { count, truncate } from '#shared/text/format';

const NOUNS = {
  picture: 'picture',
  chart: 'chart',
  object: 'embedded object',
  drawing: 'drawing',
  media: 'recording',
  body: 'embedded document',
  control: 'form control',
};
const UNKNOWN_NAMED = 5;
export type Omission = keyof typeof NOUNS;

/** What the text of a document lacks, in sentences for Claude and the person alike. */
export class Findings {
  readonly remarks = new Set<string>();
  readonly #losses = new Set<string>();
  readonly #omitted = new Map<Omission, number>();
  readonly #unknown = new Set<string>();

  /** Notes an element that could show something, and that the reader does not know. */
  doNotKnow(name: string): void {
    this.#unknown.add(truncate(name, 40));
  }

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
    const omitted = `Its text is read without ${new Intl.ListFormat('en').format(counts)}.`;
    const names = [...this.#unknown].slice(0, UNKNOWN_NAMED).join(', ');
    const unknown = `It holds content of a kind that Trefoil does not know (${names}), so something may be missing.`;
    return [...(counts.length > 0 ? [omitted] : []), ...(names ? [unknown] : []), ...this.#losses];
  }
}
