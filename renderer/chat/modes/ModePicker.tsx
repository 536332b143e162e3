import { DropdownMenu } from 'radix-ui';
import type { ReactNode } from 'react';
import { MODE_WORDS, PERMISSION_MODES, type PermissionMode } from '#shared/settings/settings';
import { useApp, useChatId } from '../../state/app';
import { act } from '../../state/bridge';
import { Choice, ComposerMenu } from '../../ui/ChoiceMenu';
import { chooseMode } from './choose-mode';

const MODES = PERMISSION_MODES.map((value) => ({ value, ...MODE_WORDS[value] }));

export function ModePicker(): ReactNode {
  const chatId = useChatId();
  const current = useApp((state) => state.chat.mode);
  const choose = (mode: PermissionMode): void =>
    chooseMode(mode, () => act('chat.setMode', { chatId, mode }));
  return (
    <ComposerMenu
      id="mode"
      title="Permission mode"
      current={MODE_WORDS[current].label}
      className={current === 'bypassPermissions' ? 'bg-danger/10 text-danger! font-medium' : undefined}
    >
      <DropdownMenu.RadioGroup value={current} onValueChange={(mode) => choose(mode as PermissionMode)}>
        {MODES.map((mode) => (
          <Choice key={mode.value} {...mode} chosen={mode.value === current} />
        ))}
      </DropdownMenu.RadioGroup>
    </ComposerMenu>
  );
}
