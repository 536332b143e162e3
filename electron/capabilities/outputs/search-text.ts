import { sliceText } from '#shared/text/format';
import { headWithin, textTokens } from '../../content/tokens';

const AROUND = 150;

/** The places from `offset` on where `query` occurs, in any letter case, as many as fit in `tokens`. */
export function searchText(text: string, query: string, offset: number, tokens: number): string {
  const pattern = new RegExp(query.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'giu');
  pattern.lastIndex = offset;
  const around = Math.min(AROUND, Math.floor(tokens / 2));
  const excerpts: string[] = [];
  let room = tokens;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const end = pattern.lastIndex + around;
    const excerpt = `[At offset ${match.index}] ${sliceText(text, Math.max(0, match.index - around), end)}`;
    room -= textTokens(excerpt) + 1;
    if (room < 0 && excerpts.length > 0) {
      excerpts.push(`[There are more. Search again from offset ${match.index}.]`);
      break;
    }
    excerpts.push(headWithin(excerpt, tokens));
    // Matches inside this excerpt have been shown with it.
    pattern.lastIndex = Math.max(pattern.lastIndex, end - query.length);
  }
  return excerpts.join('\n\n') || '[No match.]';
}
