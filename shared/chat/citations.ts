import type { Prose } from './chat';
import { siteOf, type Source, type WebStep } from './web';

/** Places where a citation mark must not be put: fenced code, a code span, a formula, a link and an address. */
const UNBROKEN = new RegExp(
  [
    /^(?<indent>[ \t]{0,40})(?<fence>`{3,20}(?!.*`)|~{3,20})[^]*?(?:(?<closing>\n[ \t]{0,40}\k<fence>[`~]*)|(?![^]))/,
    /(?<ticks>`{1,3})[^`\n].{0,1000}?\k<ticks>/,
    /\$\$[^]{1,2000}?\$\$|\$(?!\s)[^$\n]{1,300}(?<!\s)\$(?!\d)/,
    /\[[^[\]\n]{0,300}\]\([^)\n]{0,2000}\)|https?:\/\/[^\s|*]{1,2000}/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gm',
);

/** Spaces, the edge of a cell, and the start of the next line of a list, which a cited block may end with. */
const TRAILING = /(?:\n[ \t]*(?:[-*+>]|\d+[.)]|#+) )?[\s|]*$/;
const TRAILING_CHARS = 40;

function endOfWords(text: string, end: number): number {
  const tail = text.slice(Math.max(0, end - TRAILING_CHARS), end);
  return end - tail.length + tail.replace(TRAILING, '').trimEnd().length;
}

/** Markdown with a mark after each cited passage, at the nearest place where it alters nothing else. */
export function withMarks({ text, citations = [] }: Prose, markOf: (sources: Source[]) => string): string {
  if (citations.length === 0) return text;
  const spans = text.matchAll(UNBROKEN);
  let span = spans.next().value;
  let marked = '';
  let done = 0;
  for (const { end, sources } of citations) {
    let at = endOfWords(text, end);
    while (span && span.index + span[0].length < at) span = spans.next().value;
    const around = span && span.index < at ? span : undefined;
    const { fence, closing, indent = '' } = around?.groups ?? {};
    if (fence && !closing) break;
    at = Math.max(done, around ? around.index + around[0].length : at);
    marked += `${text.slice(done, at)}${fence && at > done ? `\n${indent}` : ' '}${markOf(sources)}`;
    done = at;
  }
  return marked + text.slice(done);
}

const literal = (text: string): string => text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>!#|&$~]/g, '\\$&');

function link(words: string, url: string): string {
  const address = url.replace(/[()|\\`$]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);
  return url ? `[${literal(words)}](${address})` : literal(words);
}

export const distinctSources = (sources: Source[]): Source[] => [
  ...new Map(sources.map((source) => [source.url || source.title, source])).values(),
];

const listOf = (sources: Source[]): string =>
  distinctSources(sources)
    .map((source) => `- ${link(source.title || siteOf(source), source.url)}`)
    .join('\n');

/** For use outside Trefoil: each mark is a link, and the sources follow. */
export function citedMarkdown(texts: Prose[]): string {
  const markOf = (sources: Source[]): string =>
    `(${sources.map((source) => link(siteOf(source), source.url)).join(', ')})`;
  const sources = texts.flatMap(({ citations = [] }) => citations.flatMap((one) => one.sources));
  return [
    ...texts.map((text) => withMarks(text, markOf)),
    ...(sources.length > 0 ? ['Sources:', listOf(sources)] : []),
  ].join('\n\n');
}

export function stepMarkdown({ tool, target, state, error, sources }: WebStep): string {
  const heading = `**${tool === 'web_search' ? 'Web search' : 'Web fetch'}:** ${literal(target)} (${state})`;
  return [heading, error && literal(error), listOf(sources)].filter(Boolean).join('\n\n');
}
