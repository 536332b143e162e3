import { DropdownMenu } from 'radix-ui';
import type { ReactNode } from 'react';
import { messageOf } from '#shared/base/failure';
import { showFailure } from '../../state/ui';
import { MENU_ROW } from '../../ui/ChoiceMenu';
import type { Format } from './model';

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
  const save = (format: Format): void => {
    Promise.all([import('./save'), markdown()])
      .then(([{ saveDocument }, text]) => saveDocument(format, chatId, name, text))
      .catch((error: unknown) => showFailure({ message: messageOf(error), remedies: [] }));
  };
  return (
    <>
      <DropdownMenu.Item className={MENU_ROW} onSelect={() => save('word')}>
        Save as Word
      </DropdownMenu.Item>
      <DropdownMenu.Item className={MENU_ROW} onSelect={() => save('pdf')}>
        Save as PDF
      </DropdownMenu.Item>
    </>
  );
}
