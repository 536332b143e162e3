import type { Findings } from '../office/findings';
import { attribute, child, childrenOf, type Element, find } from '../office/xml';
import type { Layout } from '../prose/blocks';
import { numeral, OTHER_NUMERALS } from '../prose/numerals';
import { asShown, bullet } from '../prose/symbols';
import { fontOf, isOn, type Properties, setting, type Styles, valueOf } from './styles';

const LEVELS = 9;
const FORMATS = new Map([
  ['none', ''],
  ['bullet', ''],
  ['decimal', '1'],
  ['decimalZero', '01'],
  ['ordinal', '1st'],
  ['lowerLetter', 'a'],
  ['upperLetter', 'A'],
  ['lowerRoman', 'i'],
  ['upperRoman', 'I'],
]);

interface List {
  levels: (Element | undefined)[];
  /** Shared by the lists of one definition, which continue each other. */
  counts: (number | undefined)[];
  /** Each is used once, by the first paragraph at its level. */
  restarts: (string | undefined)[];
}

const byAttribute = (elements: Element[], name: string): Map<string | undefined, Element> =>
  new Map(elements.map((one) => [attribute(one, name), one]));
const formatOf = (level: Element | undefined): string =>
  valueOf(level && find(level, 'numFmt').at(-1)) ?? 'decimal';

/** Word stores no numbers, only the rules for counting. */
export class Numbering {
  readonly #lists = new Map<string | undefined, List>();

  constructor(
    root: Element,
    styles: Styles,
    private readonly findings: Findings,
  ) {
    const definitions = byAttribute(childrenOf(root, 'abstractNum'), ':abstractNumId');
    const lists = byAttribute(childrenOf(root, 'num'), ':numId');
    const definitionOf = (list?: Element): Element | undefined =>
      definitions.get(valueOf(list, 'abstractNumId'));
    const shared = new Map<Element | undefined, List['counts']>();
    for (const [id, list] of lists) {
      const [link] = styles.chain(valueOf(definitionOf(list), 'numStyleLink'));
      const definition = definitionOf(link ? lists.get(valueOf(link, 'pPr', 'numPr', 'numId')) : list);
      const levels = byAttribute(childrenOf(definition, 'lvl'), ':ilvl');
      const overrides = byAttribute(childrenOf(list, 'lvlOverride'), ':ilvl');
      const keys = Array.from({ length: LEVELS }, (_, depth) => String(depth));
      const counts = shared.get(definition) ?? [];
      shared.set(definition, counts);
      this.#lists.set(id, {
        counts,
        levels: keys.map((key) => child(overrides.get(key), 'lvl') ?? levels.get(key)),
        restarts: keys.map((key) => valueOf(overrides.get(key), 'startOverride')),
      });
    }
  }

  /** Counts a paragraph, and gives its label. */
  next(properties: Properties, styles: Element[]): Layout {
    const list = this.#lists.get(setting(properties, 'numPr', 'numId'));
    if (!list) return {};
    const { levels, counts, restarts } = list;
    const tied = styles
      .map((style) => levels.findIndex((one) => valueOf(one, 'pStyle') === attribute(style, ':styleId')))
      .find((at) => at >= 0);
    const depth = Number(
      setting(properties.slice(0, 2), 'numPr', 'ilvl') ?? tied ?? setting(properties, 'numPr', 'ilvl') ?? 0,
    );
    const level = levels[depth];
    if (!level) return {};
    for (let at = 0; at < LEVELS; at++) {
      const start = Number(restarts[at] ?? valueOf(levels[at], 'start') ?? 0);
      if (at > depth) {
        if (depth < Number(valueOf(levels[at], 'lvlRestart') ?? at)) counts[at] = undefined;
      } else if (counts[at] === undefined || (at === depth && restarts[at] !== undefined)) {
        counts[at] = start;
        restarts[at] = undefined;
      } else if (at === depth) counts[at] = (counts[at] ?? 0) + 1;
    }
    return { depth, label: this.#label(list, level) };
  }

  #label({ levels, counts }: List, level: Element): string {
    const pattern = valueOf(level, 'lvlText') ?? '';
    const font = fontOf([child(level, 'rPr')]);
    if (formatOf(level) === 'bullet') return bullet(pattern, font);
    const label = pattern.replace(/%([1-9])/g, (_, place: string) => {
      const at = Number(place) - 1;
      const style = FORMATS.get(formatOf(levels[at]));
      if (style === undefined) this.findings.remarks.add(OTHER_NUMERALS);
      const isInDigits = isOn(child(level, 'isLgl')) && style !== '01';
      return numeral(counts[at] ?? 1, isInDigits ? '1' : (style ?? '1'));
    });
    return asShown(label, font, this.findings);
  }
}
