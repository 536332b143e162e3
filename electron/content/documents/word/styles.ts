import { attribute, child, childrenOf, type Element, find, isTrue } from '../office/xml';
import { type Look, shiftOf } from '../prose/spans';

/** Sets of properties, of which the first that has one decides it. */
export type Properties = (Element | undefined)[];

const DEEPEST_STYLE = 50;
/** In half points. Less only nudges the text. */
const LEAST_SHIFT = 4;

export const valueOf = (parent: Element | undefined, ...path: string[]): string | undefined =>
  attribute(child(parent, ...path), ':val');

function property(properties: Properties, ...path: string[]): Element | undefined {
  for (const set of properties) {
    const found = child(set, ...path);
    if (found) return found;
  }
  return undefined;
}

export const setting = (properties: Properties, ...path: string[]): string | undefined =>
  valueOf(property(properties, ...path));

/** A switch is on by being there, unless it says otherwise. */
export const isOn = (element: Element | undefined): boolean =>
  element !== undefined && !/^(0|false|off)$/.test(valueOf(element) ?? '');

export function fontOf(properties: Properties): string | undefined {
  for (const set of properties) {
    const fonts = child(set, 'rFonts');
    const font = attribute(fonts, ':asciiTheme') ?? attribute(fonts, ':ascii') ?? attribute(fonts, ':hAnsi');
    if (font) return font;
  }
  return undefined;
}

export function lookOf(properties: Properties): Look {
  const has = (name: string): boolean => isOn(property(properties, name));
  const alignment = setting(properties, 'vertAlign');
  const position = Math.trunc(parseFloat(setting(properties, 'position') ?? '0') / LEAST_SHIFT);
  return {
    isBold: has('b'),
    isStruck: has('strike') || has('dstrike'),
    isHidden: has('vanish'),
    shift: shiftOf(alignment === 'superscript' ? 1 : alignment === 'subscript' ? -1 : position),
  };
}

export class Styles {
  readonly #byId: Map<string | undefined, Element>;
  readonly #plain: string | undefined;
  readonly runDefaults: Element | undefined;

  constructor(root: Element) {
    const styles = childrenOf(root, 'style');
    this.#byId = new Map(styles.map((style) => [attribute(style, ':styleId') ?? '', style]));
    const plain = styles.find(
      (one) => attribute(one, ':type') === 'paragraph' && isTrue(attribute(one, ':default')),
    );
    this.#plain = attribute(plain, ':styleId');
    this.runDefaults = child(find(root, 'rPrDefault')[0], 'rPr');
  }

  /** A style, and then those that it is based on. */
  chain(id: string | undefined): Element[] {
    const chain: Element[] = [];
    for (
      let at = this.#byId.get(id);
      at && chain.length < DEEPEST_STYLE;
      at = this.#byId.get(valueOf(at, 'basedOn'))
    )
      chain.push(at);
    return chain;
  }

  ofParagraph(own: Element | undefined): Element[] {
    return this.chain(valueOf(own, 'pStyle') ?? this.#plain);
  }
}

/** Word's built-in styles keep their English names in every language. */
export function headingLevel(properties: Properties, styles: Element[]): number | undefined {
  const outline = Number(setting(properties, 'outlineLvl'));
  if (!Number.isNaN(outline)) return outline < 9 ? outline + 1 : undefined;
  const names = styles.map((style) => /^(?:heading (\d)|title)$/i.exec(valueOf(style, 'name') ?? ''));
  const builtIn = names.find(Boolean);
  return builtIn ? Number(builtIn[1] ?? 1) : undefined;
}
