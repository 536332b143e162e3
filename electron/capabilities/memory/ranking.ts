import { fold } from '#shared/text/fold';
import { mapInSlices } from '../../base/pacing';
import { stemsOf } from '../../base/stems';
import type { Asker, PastChats, PastMessage } from '../../store/search/past-chats';

const MOST_TERMS = 12;
/** How many are checked for being messages, and how many of those are read. */
const SHORTLIST = { checked: 1_000, read: 100 };
/** Of a longer message, only the rough match counts. */
const STEMMED_CHARS = 20_000;
/** BM25's usual constants, and the length of an ordinary message. */
const [SATURATION, LENGTH_WEIGHT, USUAL_STEMS] = [1.2, 0.75, 100];

const stemsIn = (query: string): string[] => [...new Set(stemsOf(query))].slice(0, MOST_TERMS);

/** What the text index, which finds any run of letters, is asked for. A stem's last letter may not be in its word: happi. */
const termFor = (stem: string): string => fold(stem.replace(/(?<=[a-z]{3})[ie]$/, ''));

export const searchTermsOf = (query: string): string[] => stemsIn(query).map(termFor);

/** The best first. The index gives a shortlist by how rare the terms are that each holds, and BM25 then orders that by whole words. */
export async function rankedMessages(past: PastChats, asker: Asker, query: string): Promise<PastMessage[]> {
  const stems = stemsIn(query);
  if (stems.length === 0) return [];
  const { matches, among } = await past.matching(asker, stems.map(termFor));
  const weights = stems.map((_, at) =>
    Math.log(1 + among / (1 + matches.filter(({ held }) => held.includes(at)).length)),
  );
  const rough = new Map(
    matches.map(({ id, held }) => [id, held.reduce((sum, at) => sum + (weights[at] ?? 0), 0)]),
  );
  const best = [...rough]
    .sort(([a, first], [b, second]) => second - first || b - a)
    .slice(0, SHORTLIST.checked);
  const shortlist = past
    .messagesAmong(
      asker,
      best.map(([id]) => id),
    )
    .slice(0, SHORTLIST.read);

  const scored = await mapInSlices(past.read(shortlist), (message) => {
    const { text } = message;
    if (text.length > STEMMED_CHARS) return { message, score: (rough.get(message.id) ?? 0) / 2 };
    const own = stemsOf(text);
    const damping = SATURATION * (1 - LENGTH_WEIGHT + (LENGTH_WEIGHT * own.length) / USUAL_STEMS);
    const parts = stems.map((stem, at) => {
      const times = own.filter((other) => other === stem).length;
      return ((weights[at] ?? 0) * times * (SATURATION + 1)) / (times + damping);
    });
    return { message, score: parts.reduce((sum, part) => sum + part, 0) };
  });
  return scored
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score || b.message.at - a.message.at)
    .map(({ message }) => message);
}
