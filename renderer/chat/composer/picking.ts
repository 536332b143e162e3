import fuzzysort from 'fuzzysort';
import { otherNameOf } from '#shared/content/resource-names';
import { leadingWord, type Mention } from '#shared/message/mentions';
import type { Suggestion } from '#shared/servers/servers';

/** In lower case, without accents, and with one space before each word. */
export function asWords(text: string): string {
  return ` ${text}`
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trimEnd();
}

/** Whether the query begins a word of the name, as opposed to being scattered through it or through its folders. */
export function isGoodMatch(query: string, { target }: Suggestion): boolean {
  const names = [target.name, otherNameOf(target) ?? ''];
  const whole = target.kind === 'file' ? names : [...names, `${target.server}:${target.uri}`];
  const lastPart = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
  const own = target.kind === 'file' ? [lastPart(target.name)] : [...names, lastPart(target.uri)];
  const typed = asWords(query);
  if (typed === '' || /[.,;!?)]$/.test(query)) return false;
  // This may be a package's name, which a path often holds further in.
  if (/^[\w-]+\/[\w-]+$/.test(query)) return names.some((name) => name.startsWith(query));
  // Scripts that are written without spaces do not show where a word begins.
  const wanted = /^ [\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u.test(typed)
    ? typed.trim()
    : typed;
  return (/[:/]/.test(query) ? whole : own)
    .flatMap((name) => [name, name.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')])
    .some((name) => asWords(name).includes(wanted));
}

/** Where the `@word` around the caret ends. Letters after the caret that fit no suggestion are another word. */
export function endOfQuery(
  text: string,
  { start, caret }: { start: number; caret: number },
  mentions: Mention[],
  offered: Suggestion[],
): number {
  const mention = mentions.find((one) => one.start === start);
  if (mention) return Math.max(caret, mention.end);
  const word = leadingWord(text.slice(start + 1, caret + 200));
  const fits = offered.some(({ label, target }) =>
    [label, otherNameOf(target)].some((name) => name && fuzzysort.single(word, name)),
  );
  return fits ? Math.max(caret, start + 1 + word.length) : caret;
}
