import { attribute, child, childrenOf, type Element } from '../office/xml';
import { type Look, shiftOf } from '../prose/spans';

export type TextStyle = Look & { font?: string };

const DEEPEST_STYLE = 50;

function shiftFrom(position: string): Look['shift'] {
  return shiftOf(position.startsWith('super') ? 1 : position.startsWith('sub') ? -1 : parseFloat(position));
}

/** The styles that one part can name. Later roots win, since a part's automatic styles are its own. */
export class Styles {
  readonly #byName = new Map<string, Element>();
  readonly outline: Element | undefined;

  constructor(...roots: Element[]) {
    const all = roots.flatMap((root) =>
      ['font-face-decls', 'styles', 'automatic-styles'].flatMap((group) => childrenOf(child(root, group))),
    );
    for (const one of all)
      this.#byName.set(`${attribute(one, ':family') ?? one.name} ${attribute(one, ':name')}`, one);
    this.outline = all.find(({ name }) => name === 'outline-style');
  }

  named(family: string, name: string | undefined): Element | undefined {
    return name ? this.#byName.get(`${family} ${name}`) : undefined;
  }

  /** What `read` finds first in a style and its parents. */
  inherited(
    family: string,
    name: string | undefined,
    read: (style: Element) => string | undefined,
  ): string | undefined {
    let style = this.named(family, name);
    for (let depth = 0; style && depth < DEEPEST_STYLE; depth++) {
      const value = read(style);
      if (value !== undefined) return value;
      style = this.named(family, attribute(style, ':parent-style-name'));
    }
    return undefined;
  }

  fontIn(style: Element | undefined): string | undefined {
    const properties = child(style, 'text-properties');
    const name = attribute(properties, ':font-name');
    const family =
      attribute(this.named('font-face', name), ':font-family') ?? attribute(properties, ':font-family');
    return (family ?? name)?.replace(/['"]/g, '');
  }

  text(family: string, name: string | undefined, outer: TextStyle): TextStyle {
    const get = (key: string): string | undefined =>
      this.inherited(family, name, (style) => attribute(child(style, 'text-properties'), key));
    const [weight, line, display, position] = [
      ':font-weight',
      ':text-line-through-style',
      ':display',
      ':text-position',
    ].map(get);
    return {
      isBold: weight ? weight === 'bold' || Number(weight) >= 600 : outer.isBold,
      isStruck: line ? line !== 'none' : outer.isStruck,
      isHidden: display === 'none' || outer.isHidden,
      shift: position ? shiftFrom(position) : outer.shift,
      font: this.inherited(family, name, (style) => this.fontIn(style)) ?? outer.font,
    };
  }
}
