import type { Token } from 'markdown-it';
import { createContext, createElement, Fragment, memo, type ReactNode, use } from 'react';
import { sameJson } from '#shared/json/json';
import { inWrittenOrder } from '../../ui/Directed';
import { linesOf, Offscreen } from '../../ui/offscreen/Offscreen';
import { useTurn } from '../../ui/offscreen/use-turn';
import { withCitations, withoutMarks } from './Citations';
import { Formula } from './Formula';
import { ImageLink, Link } from './Link';
import { trimAddress } from './syntax/inline-rules';
import { inlineTokens, type References } from './syntax/parser';
import { piecesOf } from './syntax/pieces';

export const KnownReferences = createContext<References>({});

/** Emphasis that is nested deeper than this shows its marks. */
const DEEPEST = 12;
const LONGEST_RUN = 400;
const LONGEST_UNCUT = 6_000;
const AFTER_LONG_RUN = new RegExp(`([!-~]{${LONGEST_RUN}})`);
const WITHOUT_SCHEME =
  /((?<![\w./@-])www\.[\w-]{1,63}\.[!#-;=?-~]{2,500}|(?<![\w.+/:-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[a-z][a-z\d-]{1,62}){1,5})/i;

/** The browser takes quadratic time to wrap a run of characters that has nowhere to break. */
function withBreaks(text: string): ReactNode {
  const pieces = text.length > LONGEST_RUN ? text.split(AFTER_LONG_RUN) : [];
  return pieces.length < 2
    ? text
    : pieces.map((piece, index) => (
        <span key={index}>
          {piece}
          <wbr />
        </span>
      ));
}

/** Makes links of e-mail addresses, and of those that start with www. */
function withLinks(text: string): ReactNode {
  const pieces = text.split(WITHOUT_SCHEME);
  if (pieces.length === 1) return inWrittenOrder(text, withBreaks);
  return pieces.map((piece, index) => {
    if (index % 2 === 0) return <Fragment key={index}>{inWrittenOrder(piece)}</Fragment>;
    const address = trimAddress(piece);
    return (
      <Fragment key={index}>
        <Link href={`${/^www\./i.test(address) ? 'https://' : 'mailto:'}${address}`} dir="ltr">
          {address}
        </Link>
        {piece.slice(address.length)}
      </Fragment>
    );
  });
}

const attribute = (token: Token, name: string): string => String(token.attrGet(name) ?? '');

function leaf(token: Token, key: number, isInLink: boolean): ReactNode {
  const { type, tag, content, markup } = token;
  switch (type) {
    case 'softbreak':
    case 'hardbreak':
      return <br key={key} />;
    case 'code_inline':
    case 'tagged':
      return createElement(tag, { key }, content);
    case 'maths':
      return <Formula key={key} tex={content} source={markup} display={token.block} />;
    case 'address':
      return (
        <Link key={key} href={content} dir="ltr">
          {content}
        </Link>
      );
    case 'image':
      return isInLink ? (
        content || 'Image'
      ) : (
        <ImageLink key={key} src={attribute(token, 'src')} title={attribute(token, 'title')} alt={content} />
      );
    default: {
      const linked = isInLink ? withoutMarks(content) : withCitations(content, withLinks);
      return typeof linked === 'string' ? linked : <Fragment key={key}>{linked}</Fragment>;
    }
  }
}

function elementsOf(tokens: Token[]): ReactNode[] {
  const open: { token?: Token; children: ReactNode[] }[] = [{ children: [] }];
  let links = 0;
  let tooDeep = 0;
  for (const [key, token] of tokens.entries()) {
    const isLink = token.tag === 'a';
    if (isLink) links += token.nesting;
    if (token.nesting === 0) open.at(-1)?.children.push(leaf(token, key, links > 0));
    else if (!isLink && (tooDeep > 0 || (token.nesting > 0 && open.length > DEEPEST))) {
      tooDeep += token.nesting;
      open.at(-1)?.children.push(token.markup);
    } else if (token.nesting > 0) open.push({ token, children: [] });
    else {
      const { token: opening = token, children = [] } = open.pop() ?? {};
      const only = children.length === 1 ? children[0] : children;
      open.at(-1)?.children.push(
        isLink ? (
          <Link key={key} href={attribute(opening, 'href')} title={attribute(opening, 'title')}>
            {only}
          </Link>
        ) : (
          createElement(token.tag, { key }, only)
        ),
      );
    }
  }
  return open[0]?.children ?? [];
}

const read = ({ type, content }: Token): string => (type.endsWith('break') ? '\n' : content);

const RAISED_OR_LOWERED: Partial<Record<string, string>> = { sup: '^', sub: '_' };

/** The text as it reads. Only the marks without which a number would read as another stay: `10^6`, and `~~500~~ 450`. */
export function plainText(text: string, references: References): string {
  return inlineTokens(withoutMarks(text), references)
    .map((token) => (token.tag === 's' ? token.markup : (RAISED_OR_LOWERED[token.tag] ?? '') + read(token)))
    .join('');
}

const isSame = (a: Token, b?: Token): boolean =>
  a.type === b?.type && a.content === b.content && a.markup === b.markup && sameJson(a.attrs, b.attrs);

const Piece = memo(
  function Piece({ tokens, isLast }: { tokens: Token[]; isLast: boolean }): ReactNode {
    const hasTurn = useTurn(!isLast);
    const text = withoutMarks(tokens.map(read).join(''));
    const lines = text.split('\n').reduce((sum, line) => sum + linesOf(line), 0);
    // An inline block, because a selection would copy a block's edges as line breaks.
    return (
      <Offscreen
        as="span"
        lines={lines}
        isNear={isLast}
        className="inline-block w-full align-top whitespace-pre-wrap"
      >
        {hasTurn ? elementsOf(tokens) : withBreaks(text)}
      </Offscreen>
    );
  },
  (a, b) =>
    a.isLast === b.isLast &&
    a.tokens.length === b.tokens.length &&
    a.tokens.every((token, index) => isSame(token, b.tokens[index])),
);

export const Inline = memo(function Inline({ text }: { text: string }): ReactNode {
  // Only text that could use a definition is parsed again when one arrives.
  const tokens = inlineTokens(text, text.includes('[') ? use(KnownReferences) : undefined);
  if (text.length <= LONGEST_UNCUT) return elementsOf(tokens);
  return piecesOf(tokens).map((piece, index, { length }) => (
    <Piece key={index} tokens={piece} isLast={index === length - 1} />
  ));
});
