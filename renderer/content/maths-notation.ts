const CODE = /(`+)[^]*?(?:\1|(?![^]))|~~~[^]*?(?:~~~|(?![^]))|\\[$\\]/;
const DISPLAY = /^( *)(?:\\\[([^]{1,5000}?)\\\]|\$\$((?:(?!\$\$)[^]){1,5000})\$\$) *$/;
// A single $ is maths only when it hugs its formula, so that "$5 or $10" and "$HOME/$USER" stay as they are.
const INLINE =
  /\$\$[^$]{1,5000}\$\$|\\\((.{1,1000}?)\\\)|(?<![\w$])\$(?![\s$])([^$\n`]{1,1000})(?<![\s\\/–-])\$(?![\w$({])/;
const NOTATION = new RegExp([CODE, DISPLAY, INLINE].map(({ source }) => source).join('|'), 'gm');

/** Rewrites the ways that models mark maths into the one that the parser takes. */
export function withDoubleDollars(markdown: string): string {
  return markdown.replace(NOTATION, (whole, _code, indent: string, ...groups: (string | undefined)[]) => {
    const [bracketed, doubled, parenthesised, single] = groups;
    const display = bracketed ?? doubled;
    const inline = parenthesised ?? single;
    if (display !== undefined) return ['$$', display.trim(), '$$'].map((line) => indent + line).join('\n');
    return inline === undefined ? whole : `$$${inline}$$`;
  });
}
