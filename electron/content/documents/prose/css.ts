// What an element's CSS means for its text.
import type { Element } from '../office/xml';
import { type Look, shiftOf } from './spans';

export type Css = Map<string | undefined, string | undefined>;

const NUMERALS: Partial<Record<string, string>> = { alpha: 'a', latin: 'a', roman: 'i' };

export function cssOf({ attributes }: Element): Css {
  const declared = (attributes.style ?? '').toLowerCase().matchAll(/([\w-]+)\s*:\s*([^;!]*[^;!\s])/g);
  return new Map([...declared].map(([, property, value]) => [property, value]));
}

function shiftIn(css: Css, isSpan: boolean): Look['shift'] {
  const aligned = css.get('vertical-align') ?? '';
  if (aligned === 'super' || aligned === 'sub') return aligned === 'sub' ? 'sub' : 'sup';
  // On a cell or a box, the same properties only lay out the page.
  if (!isSpan || css.has('display')) return undefined;
  if (aligned.endsWith('top') && css.has('font-size')) return 'sup';
  // LibreOffice raises a span by moving it a part of its height.
  const top = css.get('position') === 'relative' ? css.get('top') : undefined;
  if (top?.endsWith('em')) return shiftOf(-parseFloat(top));
  return /(%|em)$/.test(aligned) ? shiftOf(parseFloat(aligned)) : undefined;
}

/** Only what it sets, so that the rest is inherited. */
export function lookIn(css: Css, isSpan: boolean): Look & { font?: string } {
  const shift = shiftIn(css, isSpan);
  // LibreOffice numbers a font that it declares twice, as in Symbol1.
  const font = /[^,"']+/
    .exec(css.get('font-family') ?? '')?.[0]
    .trim()
    .replace(/(?<=[a-z])\d$/, '');
  return {
    ...((css.get('display') === 'none' || css.get('visibility') === 'hidden') && { isHidden: true }),
    ...((css.get('text-decoration-line') ?? css.get('text-decoration'))?.includes('line-through') && {
      isStruck: true,
    }),
    ...(shift && { shift }),
    ...(font && { font }),
  };
}

export const standsApart = (css: Css): boolean =>
  /^(block|flex|grid|list-item|table)/.test(css.get('display') ?? '') ||
  /left|right/.test(css.get('float') ?? '');

export const spreadsChildren = (css: Css): boolean => /flex|grid/.test(css.get('display') ?? '');

/** As an `ol` element's `type` would name it. */
export function numeralIn(css: Css): string | undefined {
  const [, letterCase, kind = ''] =
    /(lower|upper)-(\w+)/.exec(css.get('list-style-type') ?? css.get('list-style') ?? '') ?? [];
  return letterCase === 'upper' ? NUMERALS[kind]?.toUpperCase() : NUMERALS[kind];
}
