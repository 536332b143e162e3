import { stemmer } from 'stemmer';

const FILLER = new Set(
  'a about all an and any are as at be by can did do does for from how i in into is it its me my of on or our s that the there these this to under up was when where which with you your'.split(
    ' ',
  ),
);

/** Words that people and tool authors use for the same thing. A word may be in several rows. */
const ALIKE = [
  'create make new add start open post insert',
  'get read show view retrieve fetch look see display what open',
  'list show what enumerate',
  'search find query look lookup locate filter know',
  'update edit change modify replace patch fix set',
  'delete remove forget erase drop clear',
  'write save store overwrite record',
  'add append',
  'move rename relocate',
  'close quit exit stop',
  'run execute evaluate',
  'send post publish',
  'directory folder dir',
  'tree structure nested recursive hierarchy',
  'image picture photo media png jpg',
  'repository repo',
  'issue bug ticket',
  'pr pull',
  'review approve',
  'user who people person member account',
  'memory remember knowledge fact observation',
  'relation relationship link connection',
  'database table row source',
  'block paragraph',
  'navigate go visit browse',
  'url website site web address',
  'sum add total plus',
  'mail email inbox',
  'event meeting calendar appointment',
  'dialog popup alert',
  'javascript js script',
].map((row) => new Set(row.split(' ').map(stemmer)));

/** What a value in a query says about the tool that would take it. */
const VALUE_KINDS: [RegExp, string][] = [
  [/https?:\/\/|\w\.(com|org|net|io|dev)\b/, 'url'],
  [/\w\.(?!com|org|net|io|dev)[a-z]{2,4}\b/, 'file'],
  [/\d+\D+\d+/, 'numbers'],
];

export function withValueKinds(query: string): string {
  return [query, ...VALUE_KINDS.flatMap(([pattern, kind]) => (pattern.test(query) ? [kind] : []))].join(' ');
}

/** Both whole and in parts, so that getIssue and GitHub can each be found either way. */
export function wordsOf(text: string): string[] {
  const words = text.match(/\p{sc=Han}|[\p{L}\p{N}]+/gu) ?? [];
  return words.flatMap((word) => [...new Set([word, ...word.split(/(?<=\p{Ll})(?=\p{Lu})/u)])]);
}

/** A word's stem, and a term for each row that it is in. */
export function termsOf(word: string): string[] {
  const plain = word.toLowerCase();
  if (FILLER.has(plain)) return [];
  const stem = stemmer(plain);
  return [stem, ...ALIKE.flatMap((row, index) => (row.has(stem) ? [`~${index}`] : []))];
}
