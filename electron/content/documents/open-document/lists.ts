import type { Findings } from '../office/findings';
import { attribute, childrenOf, type Element, isTrue } from '../office/xml';
import { isNumeralStyle, numeral, OTHER_NUMERALS } from '../prose/numerals';
import { bullet } from '../prose/symbols';
import type { Styles } from './styles';

/** The number that each level has reached. */
export type Counts = (number | undefined)[];

const levelOf = (style: Element | undefined, depth: number): Element | undefined =>
  childrenOf(style).find((one) => attribute(one, ':level') === String(depth + 1));
const startOf = (level: Element | undefined): number => Number(attribute(level, ':start-value') ?? 1);

/** Counts the items of lists, and the headings of the outline. */
export class Lists {
  readonly outline: Counts = [];
  readonly #byId = new Map<string | undefined, Counts>();
  readonly #byStyle = new Map<string | undefined, Counts>();

  constructor(
    private readonly styles: Styles,
    private readonly findings: Findings,
  ) {}

  /** The counts of an outermost list, which may go on from an earlier one. */
  open(list: Element): Counts {
    const style = attribute(list, ':style-name');
    const continued = isTrue(attribute(list, ':continue-numbering')) ? this.#byStyle.get(style) : undefined;
    const counts = this.#byId.get(attribute(list, ':continue-list') ?? '') ?? continued ?? [];
    this.#byId.set(attribute(list, 'xml:id'), counts);
    this.#byStyle.set(style, counts);
    return counts;
  }

  next(counts: Counts, style: Element | undefined, depth: number, restart: string | undefined): string {
    const level = levelOf(style, depth);
    for (let at = 0; at < depth; at++) counts[at] ??= startOf(levelOf(style, at));
    counts[depth] = restart ? Number(restart) : (counts[depth] ?? startOf(level) - 1) + 1;
    counts.length = depth + 1;
    if (!level || /bullet|image/.test(level.name))
      return bullet(attribute(level, ':bullet-char') ?? '', this.styles.fontIn(level));
    const numberAt = (at: number): string => this.#numeral(counts[at] ?? 1, levelOf(style, at));
    const pattern = attribute(level, ':num-list-format');
    if (pattern) return pattern.replace(/%(\d+)%/g, (_, place: string) => numberAt(Number(place) - 1));
    const length = Math.min(depth + 1, Number(attribute(level, ':display-levels') ?? 1));
    const numbers = Array.from({ length }, (_, at) => numberAt(depth + 1 - length + at));
    const [prefix = '', suffix = ''] = [':num-prefix', ':num-suffix'].map((name) => attribute(level, name));
    return prefix + numbers.filter(Boolean).join('.') + suffix;
  }

  #numeral(number: number, level: Element | undefined): string {
    // A longer name lists the first few numbers.
    const [format = ''] = (attribute(level, ':num-format') ?? '').split(',');
    if (!isNumeralStyle(format)) this.findings.remarks.add(OTHER_NUMERALS);
    const carries = /^a$/i.test(format) && !isTrue(attribute(level, ':num-letter-sync'));
    return numeral(number, carries ? (format === 'a' ? 'ab' : 'AB') : format);
  }
}
