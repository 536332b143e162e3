import { DropdownMenu } from 'radix-ui';
import type { ReactNode } from 'react';
import { count, formatTokens } from '#shared/text/format';
import type { ProviderState } from '#shared/model/providers';
import type { Effort } from '#shared/settings/settings';
import { useApp, useChatId } from '../../state/app';
import { act } from '../../state/bridge';
import { useRequest } from '../../state/requests';
import { openOverlay } from '../../state/ui';
import { Choice, ComposerMenu, MENU_ROW } from '../../ui/ChoiceMenu';
import { Placeholder } from '../../ui/Status';

/** A gateway can list hundreds. The rest are found by typing, under "Another model". */
const MOST_SHOWN = 12;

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
        Higher effort thinks longer, and costs more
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

function ProviderModels({
  provider: { name, label, list, needsKey },
  titled,
}: {
  provider: ProviderState;
  titled: boolean;
}): ReactNode {
  const chatId = useChatId();
  const current = useApp(({ chat }) => (chat.model.provider === name ? chat.model.id : ''));
  const isClaude = (model: { id: string; name: string }): number =>
    Number(/claude/i.test(model.id + model.name));
  const ranked =
    list.models.length > MOST_SHOWN ? list.models.toSorted((a, b) => isClaude(b) - isClaude(a)) : list.models;
  const shown = ranked.filter(({ id }, index) => index < MOST_SHOWN || id === current);
  return (
    <DropdownMenu.RadioGroup
      aria-label={label}
      value={current}
      onValueChange={(model) => act('chat.setModel', { chatId, provider: name, model })}
    >
      {titled && (
        <DropdownMenu.Label className="text-muted truncate px-2.5 pt-1.5 pb-0.5 text-xs font-semibold">
          {label}
        </DropdownMenu.Label>
      )}
      {shown.map(({ id, name: title, window }) => (
        <Choice
          key={id}
          value={id}
          chosen={id === current}
          label={title}
          detail={[id !== title && id, window && `${formatTokens(window)} window`]
            .filter(Boolean)
            .join(' · ')}
        />
      ))}
      {shown.length < ranked.length && (
        <DropdownMenu.Item
          className={`${MENU_ROW} text-muted`}
          onSelect={() => openOverlay({ kind: 'other-model' })}
        >
          {count(ranked.length - shown.length, 'more model')}…
        </DropdownMenu.Item>
      )}
      {list.state === 'loading' && shown.length === 0 && (
        <Placeholder loading>Loading the models…</Placeholder>
      )}
      {list.state === 'ready' && list.advice && <Placeholder>{list.advice}</Placeholder>}
      {list.state === 'failed' && (
        <Placeholder>
          {needsKey ? 'It needs an API key.' : `The models could not be listed. ${list.reason}`}
        </Placeholder>
      )}
    </DropdownMenu.RadioGroup>
  );
}

/** Rendered only while the menu is open, which is when the other providers are first asked for their models. */
function Contents(): ReactNode {
  const providers = useApp((state) => state.providers);
  const { provider: from, id: model, efforts } = useApp((state) => state.chat.model);
  const effort = useApp((state) => state.chat.effort);
  useRequest('providers.listModels', { afresh: false });
  const refresh = (event: Event): void => {
    event.preventDefault();
    act('providers.listModels', { afresh: true });
  };
  return (
    <>
      <div className="min-h-16 overflow-y-auto">
        {providers.map((provider) => (
          <ProviderModels key={provider.name} provider={provider} titled={providers.length > 1} />
        ))}
      </div>
      {efforts.length > 0 && <EffortRow efforts={efforts} current={effort} />}
      <DropdownMenu.Separator className="my-1 border-t" />
      <DropdownMenu.Item
        className={MENU_ROW}
        onSelect={() => act('providers.setDefault', { provider: from, model, effort: effort ?? 'default' })}
      >
        Start new chats with this choice
      </DropdownMenu.Item>
      <DropdownMenu.Item className={MENU_ROW} onSelect={() => openOverlay({ kind: 'other-model' })}>
        Another model, by name…
      </DropdownMenu.Item>
      <DropdownMenu.Item className={MENU_ROW} onSelect={refresh}>
        Refresh the list
      </DropdownMenu.Item>
    </>
  );
}

export function ModelPicker(): ReactNode {
  const name = useApp((state) => state.chat.model.name);
  const effort = useApp((state) => state.chat.effort);
  // Several providers can offer the same Claude, so its name alone does not say where a message goes.
  const provider = useApp(({ providers, chat: { model } }) =>
    providers.length > 1 && model.speaker === 'Claude'
      ? providers.find((one) => one.name === model.provider)?.label
      : undefined,
  );
  const current = [name.replace(/^(\w+: )?(Claude (?=\S))?/, ''), effort && EFFORT_WORDS[effort], provider]
    .filter(Boolean)
    .join(' · ');
  return (
    <ComposerMenu id="model" title="Model" current={current}>
      <Contents />
    </ComposerMenu>
  );
}
