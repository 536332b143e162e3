import { DropdownMenu } from 'radix-ui';
import type { ReactNode } from 'react';
import { count } from '#shared/text/format';
import { showFile, useFiles } from '../../state/files';
import { Button } from '../../ui/Button';
import { MENU_ROW } from '../../ui/ChoiceMenu';
import { Directed } from '../../ui/Directed';

/** The chat's files, in its title bar. */
export function FileList(): ReactNode {
  const files = useFiles() ?? [];
  if (files.length === 0) return null;
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        <Button small look="quiet">
          {count(files.length, 'file')}
        </Button>
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align="end"
          sideOffset={6}
          collisionPadding={12}
          className="floating z-50 max-h-96 w-72 overflow-y-auto p-1 outline-none"
        >
          {files.toReversed().map(({ name, versions }) => (
            <DropdownMenu.Item key={name} className={MENU_ROW} onSelect={() => showFile(name)}>
              <Directed text={name} className="min-w-0 flex-1 truncate text-left" />
              <span className="text-muted shrink-0 text-sm">
                {versions.length > 1 && count(versions.length, 'version')}
              </span>
            </DropdownMenu.Item>
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
