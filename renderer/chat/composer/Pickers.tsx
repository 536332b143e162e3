import { DropdownMenu } from 'radix-ui';
import type { ReactNode } from 'react';
import { formatTokens } from '#shared/text/format';
import { MODE_WORDS, PERMISSION_MODES, type PermissionMode } from '#shared/settings/settings';
import { useApp, useChatId } from '../../state/app';
import { act } from '../../state/bridge';
import { runCommand } from '../../state/commands';
import { useUi } from '../../state/ui';
import { Button } from '../../ui/Button';
import { Choice, ComposerMenu } from '../../ui/ChoiceMenu';
import { useDraftCosts } from '../context/use-cost';
import { chooseMode } from '../modes/choose-mode';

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

export function Meter(): ReactNode {
  const cost = useApp((state) => state.cost);
  const open = useUi((state) => state.contextOpen);
  const draft = useDraftCosts();
  if (!cost) return null;
  const total = cost.total + draft.total;
  return (
    <Button
      look="quiet"
      small
      aria-pressed={open}
      title="Estimated size of the next request"
      onClick={() => runCommand('context')}
      className={total > 0.8 * cost.window ? 'text-danger!' : undefined}
    >
      <span className="sr-only">Context: about </span>
      <span className="tabular-nums">
        <span aria-hidden>~</span>
        {formatTokens(total)}
        <span className="@max-2xl:sr-only"> tokens</span>
      </span>
    </Button>
  );
}
