// The index lists, for each run of three characters, the messages that hold it. Reading the list of a common run is slow,
// so a search reads only a few lists, chosen with a sample of the messages, and then checks the text of what they give.

const MOST_CLUES = 5;
/** Checking one message's text takes about as long as reading this many items of a list. */
const CHECK_COST = 50;
/** Hundreds of runs may begin with one character, so it is looked up only if few of the sample hold it. */
const RARE_CHARACTER_SHARE = 0.05;

/** Part of a term that the index can look up: a run of three characters, or a whole term that is shorter. */
interface Clue {
  term: string;
  position: number;
  /** How many messages of the sample hold it. */
  holders: number;
}

const quoted = (text: string): string => `"${text.replaceAll('"', '""')}"`;
const isShort = (term: string): boolean => /^.{1,2}$/u.test(term);
const rarestFirst = (a: Clue, b: Clue): number => a.holders - b.holders;

/** The rarest clue in each stretch of the term. Neighbouring runs mostly occur together, so one says little more than another. */
function cluesIn(term: string, stretches: number, sample: string[]): Clue[] {
  const pieces = isShort(term) ? [term] : Array.from(term.matchAll(/(?=(.{3}))/gu), ([, run = '']) => run);
  const clues = pieces.map((piece, position) => ({
    term,
    position,
    holders: sample.filter((text) => text.includes(piece)).length,
  }));
  const byStretch = Map.groupBy(clues, ({ position }) => Math.floor((position * stretches) / clues.length));
  return [...byStretch.values()].flatMap((own) => own.sort(rarestFirst).slice(0, 1));
}

/** The rarest clue, and those that cost less to look up than its messages cost to check. A short term takes many lists. */
function choose(terms: string[], sample: string[]): Clue[] {
  const stretches = Math.ceil(MOST_CLUES / terms.length);
  const [rarest, ...others] = terms
    .flatMap((term) => cluesIn(term, stretches, sample))
    .filter(({ term, holders }) => /^.{2}/u.test(term) || holders <= RARE_CHARACTER_SHARE * sample.length)
    .sort(rarestFirst);
  if (!rarest) return [];
  const worthwhile = others.filter(
    ({ term, holders }) => !isShort(term) && holders <= CHECK_COST * (rarest.holders + 1),
  );
  return [rarest, ...worthwhile].slice(0, MOST_CLUES);
}

/** Runs of one term must be as close together in a message as they are in the term. Neighbours join into a phrase. */
function closeTogether(term: string, runs: Clue[]): string {
  const characters = Array.from(term);
  const positions = runs.map(({ position }) => position);
  const phrases = positions
    .filter((start) => !positions.includes(start - 1))
    .map((start) => {
      let last = start;
      while (positions.includes(last + 1)) last++;
      return quoted(characters.slice(start, last + 3).join(''));
    });
  return `NEAR(${phrases.join(' ')}, ${Math.max(0, Math.max(...positions) - Math.min(...positions) - 1)})`;
}

/**
 * A query for the index that finds every message with all the terms, and few others. One term must have two characters or
 * more. `runsFrom` gives the runs in the index that begin with a short term.
 */
export function indexQuery(terms: string[], sample: string[], runsFrom: (start: string) => string[]): string {
  // The term itself is too short to match anything. It keeps the brackets from being empty.
  const anyRunFrom = (start: string): string => `(${[start, ...runsFrom(start)].map(quoted).join(' OR ')})`;
  return [...Map.groupBy(choose(terms, sample), ({ term }) => term)]
    .map(([term, own]) => (isShort(term) ? anyRunFrom(term) : closeTogether(term, own)))
    .join(' AND ');
}
