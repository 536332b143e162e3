import { codePoint } from 'dingbat-to-unicode';
import type { Findings } from '../office/findings';

/** Office keeps a symbol font's characters either at their own codes or this far up, in the private use area. */
const PRIVATE_START = 0xf000;
const UNREADABLE = 'Some symbols are in a font that Trefoil cannot read, and are sent as \ufffd.';

export const isSymbolFont = (font: string): boolean => codePoint(font, 0x41) !== undefined;

/** The characters that `font` shows for this text. In Symbol, an m is a μ. */
export function asShown(text: string, font: string | undefined = '', findings: Findings): string {
  const coded = isSymbolFont(font) ? /[!-\xff\ue000-\uf8ff]/g : /[\ue000-\uf8ff]/g;
  return text.replace(coded, (character) => {
    const shown = codePoint(font, character.charCodeAt(0) % PRIVATE_START)?.string;
    if (shown !== undefined || character === '\xa0') return shown ?? character;
    findings.lose(UNREADABLE);
    return '\ufffd';
  });
}

/** A bullet is only decoration, unless it is a tick, a cross or a box. */
export function bullet(text: string, font: string | undefined = ''): string {
  const shown = codePoint(font, text.charCodeAt(0) % PRIVATE_START)?.string ?? text;
  return /[\u2610-\u2612\u2713-\u2718\u{1f5f4}-\u{1f5f9}]/u.test(shown) ? `- ${shown}` : '-';
}

export const checkbox = (isTicked: boolean): string => (isTicked ? '☒' : '☐');
