import { Download } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import type { ReactNode } from 'react';
import { IconButton } from '../../ui/Button';
import { MENU_ROW } from '../../ui/ChoiceMenu';
import type { ImageFormat } from './frame/messages';

interface SaveMenuProps {
  onSource: () => void;
  /** Absent when there is no image to save. */
  onImage?: (format: ImageFormat) => void;
}

export function SaveMenu({ onSource, onImage }: SaveMenuProps): ReactNode {
  if (!onImage) return <IconButton label="Save" icon={Download} onClick={onSource} />;
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        <IconButton label="Save" icon={Download} />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content align="end" sideOffset={6} className="floating z-20 p-1 outline-none">
          <DropdownMenu.Item className={MENU_ROW} onSelect={() => onImage('png')}>
            Save as PNG
          </DropdownMenu.Item>
          <DropdownMenu.Item className={MENU_ROW} onSelect={() => onImage('svg')}>
            Save as SVG
          </DropdownMenu.Item>
          <DropdownMenu.Item className={MENU_ROW} onSelect={onSource}>
            Save the source
          </DropdownMenu.Item>
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
