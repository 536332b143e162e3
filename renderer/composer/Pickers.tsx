import { DropdownMenu } from 'radix-ui';
import type { ReactNode } from 'react';
import { formatTokens } from '#shared/format';
import { type Effort, MODE_WORDS, PERMISSION_MODES, type PermissionMode } from '#shared/settings';
import { useDraftCosts } from '../chat/use-cost';
import { chooseMode } from '../dialogs/choose-mode';
import { useApp, useChatId } from '../state/app';
import { act } from '../state/bridge';
import { runCommand } from '../state/commands';
import { openOverlay, useUi } from '../state/ui';
import { Button } from '../ui/Button';
import { ChoiceMenu, MENU_ROW } from '../ui/ChoiceMenu';
import { Placeholder } from '../ui/Status';

const MODES = PERMISSION_MODES.map((value) => ({ value, ...MODE_WORDS[value] }));

export function ModePicker(): ReactNode {
  const chatId = useChatId();
  const current = useApp((state) => state.chat.mode);
  const allowedServers = useApp((state) => state.chat.allowedServers);
  const choose = (mode: PermissionMode): void =>
    chooseMode(mode, () => act('chat.setMode', { chatId, mode }));
  return (
    <ChoiceMenu
      id="mode"
      title="Permission mode"
      current={MODE_WORDS[current].label}
      value={current}
      choices={MODES}
      onChoose={(mode) => choose(mode as PermissionMode)}
      className={current === 'bypassPermissions' ? 'bg-danger/10 text-danger! font-medium' : undefined}
    >
      {allowedServers.length > 0 && <DropdownMenu.Separator className="my-1 border-t" />}
      {allowedServers.map((server) => (
        <DropdownMenu.Item
          key={server}
          className={MENU_ROW}
          onSelect={() => act('chat.revokeServer', { chatId, server })}
        >
          Ask again for {server} in this chat
        </DropdownMenu.Item>
      ))}
    </ChoiceMenu>
  );
}

const EFFORT_WORDS = {
  default: 'Default',
  low: 'Low',
  medium: 'Medium',
  high: 'High',
  xhigh: 'Extra',
  max: 'Max',
};

function EffortRow({ efforts, current }: { efforts: Effort[]; current?: Effort }): ReactNode {
  const chatId = useChatId();
  return (
    <>
      <DropdownMenu.Separator className="my-1 border-t" />
      <DropdownMenu.Label className="text-muted px-2.5 py-1 text-xs">
        Effort: more is slower, dearer and more thorough
      </DropdownMenu.Label>
      <DropdownMenu.RadioGroup
        aria-label="Effort"
        value={current ?? 'default'}
        className="flex gap-0.5 px-1 pb-0.5"
      >
        {(['default', ...efforts] as const).map((effort) => (
          <DropdownMenu.RadioItem
            key={effort}
            value={effort}
            onSelect={() => act('chat.setEffort', { chatId, effort })}
            className="data-highlighted:bg-chosen aria-checked:border-muted flex-auto cursor-default rounded-lg border border-transparent py-1 text-center text-sm outline-none"
          >
            {EFFORT_WORDS[effort]}
          </DropdownMenu.RadioItem>
        ))}
      </DropdownMenu.RadioGroup>
    </>
  );
}

export function ModelPicker(): ReactNode {
  const chatId = useChatId();
  const current = useApp((state) => state.chat.model);
  const list = useApp((state) => state.models);
  const models = list.state === 'ready' ? list.models : [];
  const effort = useApp((state) => state.chat.effort);
  const { name: label = current, efforts = [] } = models.find(({ id }) => id === current) ?? {};
  return (
    <ChoiceMenu
      id="model"
      title="Model"
      current={label.replace(/^Claude /, '') + (effort ? ` · ${EFFORT_WORDS[effort]}` : '')}
      value={current}
      choices={models.map(({ id, name, window }) => ({
        value: id,
        label: name,
        detail: `${id} · ${formatTokens(window)} window`,
      }))}
      onChoose={(model) => act('chat.setModel', { chatId, model })}
    >
      {list.state === 'loading' && <Placeholder loading>Loading the models…</Placeholder>}
      {list.state === 'ready' && models.length === 0 && (
        <Placeholder>This address lists no models.</Placeholder>
      )}
      {list.state === 'failed' && <Placeholder>The models could not be listed. {list.reason}</Placeholder>}
      {efforts.length > 0 && <EffortRow efforts={efforts} current={effort} />}
      <DropdownMenu.Separator className="my-1 border-t" />
      {list.state === 'failed' && (
        <DropdownMenu.Item className={MENU_ROW} onSelect={() => act('models.refresh', {})}>
          Try again
        </DropdownMenu.Item>
      )}
      <DropdownMenu.Item className={MENU_ROW} onSelect={() => openOverlay({ kind: 'other-model' })}>
        Another model, by name…
      </DropdownMenu.Item>
    </ChoiceMenu>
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
        <span className="@max-lg:sr-only"> tokens</span>
      </span>
    </Button>
  );
}
