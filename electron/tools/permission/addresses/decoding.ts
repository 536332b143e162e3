import { isUtf8 } from 'node:buffer';
import { unescape } from 'node:querystring';

const BASE64 = /(?:[\w+/-]{16,}(?:\r?\n)?)+[\w+/-]*={0,2}/g;
/** `\u0040` as JSON has it, and `&#64;` and `&#x40;` as HTML has. */
const CODE_POINT = /\\u([\da-f]{4})|&#x([\da-f]{1,5});|&#(\d{1,6});/gi;
const NAMED: Record<string, string> = {
  '&commat;': '@',
  '&period;': '.',
  '&amp;': '&',
  '&lt;': '<',
  '&gt;': '>',
  '\\/': '/',
};

function decodedOnce(text: string): string {
  return unescape(text)
    .replace(CODE_POINT, (_all, json?: string, hex?: string, decimal?: string) =>
      String.fromCodePoint(decimal ? Number(decimal) : parseInt(json ?? hex ?? '', 16)),
    )
    .replace(/&[a-z]{2,6};|\\\//g, (mark) => NAMED[mark] ?? ' ')
    .replace(/=\r?\n/g, '')
    .replace(/=(40|2E)/g, (_all, hex: string) => String.fromCodePoint(parseInt(hex, 16)))
    .replace(/\\[nrt]/g, ' ');
}

/** A text with its usual encodings undone, in lower case. What it holds in base64, as a whole mail may be, follows it. */
export function plainly(text: string): string {
  const hidden = (text.match(BASE64) ?? []).flatMap((run) => {
    const bytes = Buffer.from(run, 'base64');
    return isUtf8(bytes) ? bytes.toString() : [];
  });
  return decodedOnce(decodedOnce([text, ...hidden].join('\n')))
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .toLowerCase();
}
