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
const read = (path) => call('read_text_file', { path });

test.each([
  ['Read 2 files, edited 1', [read('/a'), read('/b'), call('editFile', { path: '/a' })]],
  ['Read 1 file', ['/r/src/a', '/r/src/../src//a', './src/a', '~/src/a'].map(read)],
  ['Read 3 files', [read('/a'), call('read_multiple_files', { paths: ['/a', '/b', '/c'] })]],
  [
    'Read 1 file',
    [call('read_files', { paths: ['/a', '/b'] }, { outcome: outcome('/a:\nhi\n/b: Error - ENOENT') })],
  ],
  ['Moved 1 file', [call('move_file', { source: '/a', destination: '/b' })]],
  ['Listed 1 folder, searched files', [call('list_files', { path: '/a' }), call('search_files')]],
  ['Created 2 issues', [call('shop_create_issue'), call('shop_create_issue')]],
  ['Read 1 file', [call('fs1', { path: '/a' }, { title: 'Read a file' })]],
  ['Used shop 3 times', [call('query'), call('query'), call('explain')]],
  ['Used Edit File', [call('edit_file', { path: '/a', dryRun: true }, { title: 'Edit File' })]],
  ['Used shop twice', [call('can_delete_file', { path: '/a' }), call('get_file_info', { path: '/a' })]],
  ['Used shop twice', [call('search_and_replace'), call('constructor')]],
  [
    'Listed tables, listed users, deleted 1 file, and 2 more calls',
    [
      ...['tables', 'users', 'orders', 'teams'].map((noun) => call(`list_${noun}`)),
      call('delete_file', { path: 'a' }),
    ],
  ],
])('the summary is “%s”', (words, calls) => {
  expect(summarise(calls, () => undefined).words).toBe(words);
});

test('labels can bear a name out, or contradict it', () => {
  expect(summarise([call('query')], () => ({ readOnly: true })).words).toBe('Queried shop');
  expect(summarise([read('/a')], () => ({ destructive: true })).words).toBe('Used shop');
  expect(summarise([call('edit_file', { path: '/a' })], () => ({ readOnly: true })).words).toBe('Used shop');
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

test('what was opened stays so as its run grows', () => {
  const calls = ['a', 'b', 'c'].map(read);
  expect(shown(calls, { unfolded: ['1'] })).toEqual(['in-run', 'in-run', 'in-run']);
  expect(shown(calls, { kept: ['1'] })).toEqual(['not', 'alone', 'not']);
});
