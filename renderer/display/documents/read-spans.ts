import type { Token } from 'markdown-it';
import { isValidElement } from 'react';
import { isOpenable, isWebAddress } from '#shared/network/urls';
import { inWrittenOrder } from '../../ui/Directed';
import { trimAddress } from '../markdown/syntax/inline-rules';
import { inlineTokens, type References } from '../markdown/syntax/parser';
import { type Direction, type Mark, MARKS, type Span, type TextSpan } from './model';

const WITHOUT_SCHEME =
  /((?<![\w./@-])www\.[\w-]{1,63}\.[!#-;=?-~]{2,500}|(?<![\w.+/:-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[a-z][a-z\d-]{1,62}){1,5})/i;

const attribute = (token: Token, name: string): string => String(token.attrGet(name) ?? '');
const markOf = ({ tag }: Token): Mark[] => MARKS.filter((mark) => mark === tag);

/** Sets apart what the screen keeps in its written order, which is every second piece. */
function ordered(span: TextSpan): TextSpan[] {
  const pieces: unknown = inWrittenOrder(span.text);
  if (!Array.isArray(pieces)) return [span];
  return pieces
    .filter(isValidElement<{ children: string }>)
    .map(({ props }, index) => ({ ...span, text: props.children, keepsOrder: index % 2 === 1 }));
}

/** Makes links of e-mail addresses, and of those that start with www. */
function linked(span: TextSpan): TextSpan[] {
  return span.text.split(WITHOUT_SCHEME).flatMap((text, index) => {
    if (index % 2 === 0) return [{ ...span, text }];
    const address = trimAddress(text);
    const href = `${/^www\./i.test(address) ? 'https://' : 'mailto:'}${address}`;
    return [
      { ...span, text: address, href, keepsOrder: true },
      { ...span, text: text.slice(address.length) },
    ];
  });
}

/** An image is a link, as on the screen, since nothing is fetched. */
function imageLink(token: Token, span: TextSpan): TextSpan {
  const src = attribute(token, 'src');
  const text = token.content || 'Image';
  if (isWebAddress(src)) return { ...span, text: `${text} (image at ${new URL(src).host})`, href: src };
  return { ...span, text: `${text} (${src && !src.startsWith('data:') ? src : 'image not shown'})` };
}

function leaf(token: Token, marks: Mark[], link: string | undefined): Span[] {
  const { type, content, markup } = token;
  const span: TextSpan = { kind: 'text', text: content, marks };
  if (link !== undefined && isOpenable(link)) span.href = link;
  switch (type) {
    case 'softbreak':
    case 'hardbreak':
      return [{ kind: 'break' }];
    case 'code_inline':
    case 'tagged':
      return [{ ...span, marks: [...marks, ...markOf(token)], keepsOrder: type === 'code_inline' }];
    case 'maths':
      return [{ kind: 'maths', tex: content, source: markup, isDisplay: token.block }];
    case 'address':
      return [{ ...span, href: isOpenable(content) ? content : undefined, keepsOrder: true }];
    case 'image':
      return [link === undefined ? imageLink(token, span) : { ...span, text: content || 'Image' }];
    default:
      return link === undefined ? linked(span) : [span];
  }
}

export function readSpans(text: string, references: References, dir: Direction): Span[] {
  const spans: Span[] = [];
  const open: Mark[] = [];
  let link: string | undefined;
  for (const token of inlineTokens(text, references)) {
    if (token.nesting === 0) for (const span of leaf(token, [...new Set(open)], link)) spans.push(span);
    else if (token.tag !== 'a') {
      if (token.nesting > 0) open.push(...markOf(token));
      else open.pop();
    } else if (token.nesting > 0) link = attribute(token, 'href');
    else {
      // An address that cannot be opened, such as a path, follows its words.
      if (link && !isOpenable(link)) spans.push({ kind: 'text', text: ` (${link})`, marks: [] });
      link = undefined;
    }
  }
  return spans
    .flatMap((span): Span[] =>
      span.kind === 'text' && dir === 'rtl' && !span.keepsOrder ? ordered(span) : [span],
    )
    .filter((span) => span.kind !== 'text' || span.text !== '');
}
