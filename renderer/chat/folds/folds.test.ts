import { expect, test } from 'vitest';
import { rowsOf } from '../transcript/rows';
import { placesOf } from './runs';
import { summarise } from './summary';

const outcome = (text = 'ok', more = {}) => ({
  parts: [{ kind: 'text', text }],
  blocks: [{ type: 'text', text }],
  warnings: [],
  fullTokens: 1,
  ...more,
});
const call = (tool, args = {}, more = {}) => ({
  tool,
  server: 'shop',
  origin: 'model',
  state: 'done',
  arguments: args,
  outcome: outcome(),
  ...more,
});
const read = (path) => call('read_text_file', { path }, { title: 'Read File', labels: { readOnly: true } });
const list = (more) => call('list', {}, { labels: { readOnly: true }, ...more });
const change = (title) => call(title.toLowerCase(), {}, { title });

test.each([
  ['Read File twice', [read('/a'), read('/b')]],
  [
    'Edit File · 3 reads from shop (1 failed)',
    [read('/a'), list(), list({ state: 'failed' }), change('Edit File')],
  ],
  ['Ticket löschen 8 times · Refund', [...Array(8).fill(change('Ticket löschen')), change('Refund')]],
  ['A · B · C · D · E · F', [...'ABCDEF'].map(change)],
  ['read_file twice', [call('read_file'), call('read_file')]],
])('the summary is “%s”', (words, calls) => {
  expect(summarise(calls)).toBe(words);
});

/** How each call is shown, when each is a reply of its own. */
function shown(calls, { unfolded = [], kept = [] } = {}) {
  const items = calls.map((_, id) => ({ id, kind: 'reply', segments: [{ type: 'call', id: String(id) }] }));
  const choices = { unfolded: new Set(unfolded), kept: new Set(kept) };
  return placesOf(rowsOf(items, [], [], false), { ...calls }, choices).map(([place]) => place.shown);
}

test.each([
  ...['queued', 'asking', 'running', 'failed', 'denied', 'cancelled', 'never-ran', 'unknown'].map(
    (state) => ({ state }),
  ),
  { origin: 'person' },
  { view: 'ui://a' },
  { outcome: outcome('', { warnings: ['Odd'] }) },
  { outcome: outcome('', { fullTokens: 1e6 }) },
  { outcome: outcome('', { parts: [{ kind: 'image' }] }) },
])('a call with %j stays in sight, and ends the run', (more) => {
  expect(shown([read('a'), read('b'), call('x', {}, more), read('c')])).toEqual([
    'not',
    'not',
    'alone',
    'alone',
  ]);
});

test.each([
  ['asking', true],
  ['running', true],
  ['done', undefined],
])('thinking before a call that is %s is open: %s', (state, isOpen) => {
  const segments = [
    { type: 'thinking', text: 'No backup.' },
    { type: 'call', id: '0' },
    { type: 'call', id: '1' },
  ];
  const rows = rowsOf([{ id: 1, kind: 'reply', segments }], [], [], false);
  const [[place]] = placesOf(
    rows,
    { 0: read('a'), 1: call('x', {}, { state }) },
    { unfolded: new Set(), kept: new Set() },
  );
  expect([place.leadsToCall, place.shown]).toEqual([isOpen, isOpen ? 'alone' : 'not']);
});

test('what was opened stays so as its run grows', () => {
  const calls = ['a', 'b', 'c'].map(read);
  expect(shown(calls, { unfolded: ['1'] })).toEqual(['in-run', 'in-run', 'in-run']);
  expect(shown(calls, { kept: ['1'] })).toEqual(['not', 'alone', 'not']);
});

test('a read that failed folds with the others', () => {
  expect(shown([read('a'), list({ state: 'failed' }), read('b')])).toEqual(['not', 'not', 'not']);
});
