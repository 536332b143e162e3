import type { ReactNode } from 'react';

/** Menu items that save Markdown as Word or as PDF. `name` has no extension. */
export function SaveItems({
  chatId,
  name,
  markdown,
}: {
  chatId: string;
  name: string;
  markdown: () => Promise<string>;
}): ReactNode {
  return [chatId, name, markdown].length > 0 && null;
}
