// Trefoil's departures from CommonMark, tried on Markdown that they were not written for: that of its dependencies.
import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { ROOT } from '../../../e2e/support/servers.ts';
import { blockTokens, inlineTokens } from './syntax/parser';

const plain = new MarkdownIt({ html: false });

/** The words of a paragraph, with its emphasis, and with `$` round each formula. Links count as their words. */
const read = (tokens) =>
  tokens
    .map(({ type, tag, content, nesting, markup }) => {
      if (nesting !== 0) return tag === 'a' ? '' : `‹${tag}›`;
      if (type === 'maths') return `‹maths›${markup}`;
      return type.endsWith('break') ? '\n' : content;
    })
    .join('');

const documents = () =>
  globSync('node_modules/**/*.md', { cwd: ROOT }).map((file) =>
    readFileSync(join(ROOT, file), 'utf8').replace(/\r\n?/g, '\n'),
  );

function differences() {
  const paragraphs = new Set(
    documents().flatMap((text) =>
      plain.parse(text, {}).flatMap(({ type, content }) => (type === 'inline' ? content : [])),
    ),
  );
  const found = [...paragraphs].filter(
    (text) => read(inlineTokens(text)) !== read(plain.parseInline(text, {})[0].children),
  );
  return { paragraphs: paragraphs.size, found };
}

/** Each kind of difference that the corpus shows, and why it is right. Any other fails the test, to be judged. */
const JUDGED = {
  'A line break, a key or a subscript, written in HTML, is shown as one': /<(br|sub|sup|kbd|u|mark)\b/i,
  'A name such as __proto__ could be bold or code, so it stays as written': /__[a-z_]+__/,
  'A bare address keeps its escapes': /https?:\S*%5B/,
  'Chinese has no space after bold words that end in a mark': /\p{sc=Han}\p{P}\*\*\S/u,
  'A footnote’s mark is raised': /\[\^\d+\]/,
};

test('in the dependencies’ Markdown, every difference from plain markdown-it has been judged', () => {
  const { paragraphs, found } = differences();
  expect(paragraphs).toBeGreaterThan(10_000);
  expect(found.filter((text) => !Object.values(JUDGED).some((kind) => kind.test(text)))).toEqual([]);
}, 120_000);

test('there, the same lines are headings, quotes and code', () => {
  const kinds = (tokens) =>
    tokens.flatMap(({ type, map, meta }) => {
      const kind = meta?.kind ?? { heading_open: 'heading', blockquote_open: 'quote', fence: 'code' }[type];
      // CommonMark makes a heading of several lines above a rule, as of front matter. Trefoil shows them as written.
      if (type === 'heading_open' && map[1] - map[0] > 2) return [];
      return ['heading', 'quote', 'code'].includes(kind) ? `${kind} ${map[0]}` : [];
    });
  const differing = documents().flatMap((text) => {
    const lines = text.split('\n');
    const [ours, theirs] = [blockTokens(text).tokens, plain.parse(text, {})].map(
      (tokens) => new Set(kinds(tokens)),
    );
    return [...ours.symmetricDifference(theirs)].slice(0, 1).map((one) =>
      lines
        .slice(Number(one.split(' ')[1]))
        .slice(0, 3)
        .join('\n'),
    );
  });
  expect(differing).toEqual([]);
}, 120_000);
