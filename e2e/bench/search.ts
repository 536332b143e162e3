import { slowestRecall } from './documents.ts';
import { seedMany } from './many-messages.ts';
import { median, repeat } from './rig.ts';
import { under } from './rows.ts';

const QUERIES = {
  'a common word': ['the', 'window', 'of', 'await load('],
  'part of a word': ['wind', 'webcont', 'ssion'],
  'several words': [
    'of the',
    'browser window title',
    'webContents emitted x',
    'returns whether the session',
    'string number boolean',
    'this event will be emitted when the window',
  ],
  'no match': ['zx', 'quince', 'theses', 'the zx', 'session quince', 'menu printer cookie'],
  Japanese: ['型', 'ファイル', 'ファイル 見つかりません', 'ファイルを宣言', '東京'],
};

export async function search(rig) {
  await seedMany(rig.home, 1_000_000);
  rig.configure([], { permissions: { allow: ['trefoil_recall'] }, writeTitles: false });
  const page = await rig.open();
  const roundTrip = (query) =>
    page.evaluate(async (query) => {
      const startedAt = performance.now();
      const { ok, failure } = await window.trefoil.request('chats.search', { query });
      if (!ok) throw new Error(failure.message);
      return performance.now() - startedAt;
    }, query);
  const slowest = async (queries) =>
    Math.max(
      ...(await repeat(queries.length, async (n) => median(await repeat(3, () => roundTrip(queries[n]))))),
    );
  const rows = [];
  const blocked = await rig.longestBlock(async () => {
    for (const [kind, queries] of Object.entries(QUERIES))
      rows.push(under(`search, ${kind}`, await slowest(queries), 200));
    rows.push(under('search, by Claude', await slowestRecall(rig), 200));
  });
  return [...rows, under('main blocked by a search', blocked, 250)];
}
