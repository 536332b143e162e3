import { ChevronDown } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import type { ReactNode } from 'react';
import { type FileVersion, mayOpenOutside } from '#shared/chat/files';
import { openOverlay } from '../../state/ui';
import { useChatId } from '../../state/app';
import { act, request } from '../../state/bridge';
import { Button } from '../../ui/Button';
import { MENU_ROW } from '../../ui/ChoiceMenu';
import { SaveItems } from '../documents/SaveItems';
import { isDocument } from './Reading';

/** The ways out of Trefoil for one version of a file. */
export function FileMenu({ file: { name, version, isText } }: { file: FileVersion }): ReactNode {
  const chatId = useChatId();
  const markdown = async (): Promise<string> => {
    const response = await request('files.read', { chatId, version });
    if (!response.ok) throw new Error(response.failure.message);
    return response.value.text ?? '';
  };
  const saveAsSkill = async (): Promise<void> =>
    openOverlay({
      kind: 'save-skill',
      title: name.replace(/\.\w+$/, ''),
      text: await markdown(),
      isScript: /\.[cm]?js$/.test(name),
    });
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        <Button small>
          Save
          <ChevronDown className="size-3.5" aria-hidden />
        </Button>
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align="end"
          sideOffset={6}
          onKeyDown={(event) => event.stopPropagation()}
          className="floating z-50 p-1 outline-none"
        >
          {isText && isDocument(name) && (
            <SaveItems chatId={chatId} name={name.replace(/\.(md|markdown)$/i, '')} markdown={markdown} />
          )}
          <DropdownMenu.Item className={MENU_ROW} onSelect={() => act('files.save', { chatId, version })}>
            Save as it is
          </DropdownMenu.Item>
          {isText && (
            <DropdownMenu.Item className={MENU_ROW} onSelect={() => void saveAsSkill()}>
              Save as skill
            </DropdownMenu.Item>
          )}
          {mayOpenOutside(name) && (
            <DropdownMenu.Item className={MENU_ROW} onSelect={() => act('files.open', { chatId, version })}>
              Open
            </DropdownMenu.Item>
          )}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
