// A browser lays out a paragraph whole, each time that it changes. So a very long one is cut into pieces.
import MarkdownIt, { type Token } from 'markdown-it';

const PIECE_CHARS = 1_500;
/** A cut at a line break does not show, so a line is cut only where it runs on this much further. */
const LONGEST_LINE = 1_500;
/** Marks that are open at a cut are closed, and opened again. */
const MOST_OPEN_MARKS = 3;
/** Where a line may be cut, the best first. None is inside a character or a citation's mark. */
const ENDS = [/[.!?] |[。！？]/, / /, /[!-/:-~](?=[!-~])/];

const changed = (token: Token, changes: Partial<Token>): Token =>
  Object.assign(new MarkdownIt.Token(token.type, token.tag, token.nesting), token, changes);

function endAfter(text: string, from: number): number | undefined {
  const near = text.slice(from, from + 300);
  const end = ENDS.map((pattern) => pattern.exec(near)).find(Boolean);
  return end ? from + end.index + end[0].length : undefined;
}

/** A piece stays as it is while the text after it grows, unless that closes a mark in it. */
export function piecesOf(tokens: Token[]): Token[][] {
  const pieces: Token[][] = [];
  const open: Token[] = [];
  let piece: Token[] = [];
  let size = 0;
  const cut = (): void => {
    pieces.push([...piece, ...open.map((mark) => changed(mark, { nesting: -1 })).reverse()]);
    piece = [...open];
    size = 0;
  };
  for (let token of tokens) {
    const mayCut = open.length <= MOST_OPEN_MARKS && open.every(({ tag }) => tag !== 'a');
    if (mayCut && size >= PIECE_CHARS && token.type.endsWith('break')) {
      piece.push(token);
      cut();
      continue;
    }
    while (mayCut && token.type === 'text') {
      const end = endAfter(token.content, Math.max(0, PIECE_CHARS + LONGEST_LINE - size));
      if (end === undefined) break;
      piece.push(changed(token, { content: token.content.slice(0, end) }));
      token = changed(token, { content: token.content.slice(end) });
      cut();
    }
    piece.push(token);
    size += token.content.length + token.markup.length;
    if (token.nesting > 0) open.push(token);
    if (token.nesting < 0) open.pop();
  }
  return [...pieces, piece];
}
