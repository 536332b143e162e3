import type { ChangedFile } from '#shared/chat/changes';
import { count } from '#shared/text/format';

const LIST = new Intl.ListFormat('en', { type: 'conjunction' });

/** Such as "2 files and 1 folder". */
export function countFiles(files: ChangedFile[]): string {
  const folders = files.filter(({ isFolder }) => isFolder).length;
  const amounts = Object.entries({ file: files.length - folders, folder: folders });
  return LIST.format(amounts.flatMap(([noun, amount]) => (amount > 0 ? count(amount, noun) : [])));
}

export const aboutUncovered = (titles: string[]): string =>
  `Anything else that ${LIST.format(titles)} did can’t be undone.`;

export function splitPath(path: string): { folder: string; name: string } {
  const cut = Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\'));
  return { folder: path.slice(0, cut), name: path.slice(cut + 1) };
}
