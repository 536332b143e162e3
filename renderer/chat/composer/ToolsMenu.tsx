import { Check, Globe } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import type { ReactNode } from 'react';
import { FEATURE_NAMES } from '#shared/chat/features';
import { countTokens } from '#shared/text/format';
import { useApp, useChatId } from '../../state/app';
import { act } from '../../state/bridge';
import { useUi } from '../../state/ui';
import { ComposerMenu, MENU_ROW } from '../../ui/ChoiceMenu';
import { classes } from '../../ui/classes';

interface RowProps {
  name: string;
  on: boolean;
  /** What it costs while it is on. */
  cost: string;
  disabled?: boolean;
  title?: string;
  onChange: (on: boolean) => void;
}

function Row({ name, on, cost, onChange, ...rest }: RowProps): ReactNode {
  return (
    <DropdownMenu.CheckboxItem
      {...rest}
      checked={on}
      onCheckedChange={onChange}
      // The menu stays open, so that several can be switched.
      onSelect={(event) => event.preventDefault()}
      className={classes(MENU_ROW, 'items-center data-disabled:opacity-50')}
    >
      <Check className={classes(!on && 'invisible')} aria-hidden />
      <span className="min-w-0 flex-1 truncate">{name}</span>
      {on && <span className="text-muted text-sm tabular-nums">{cost}</span>}
    </DropdownMenu.CheckboxItem>
  );
}

const Separator = (): ReactNode => <DropdownMenu.Separator className="my-1 border-t first:hidden" />;

/** All that Claude may use in this chat, each with its switch and what it adds to every request. */
export function ToolsMenu(): ReactNode {
  const chatId = useChatId();
  const { servers = [], features = [], total } = useApp((state) => state.cost) ?? {};
  const web = useApp((state) => state.chat.web);
  const usesWeb = Boolean(web?.on && web.isUsable);
  const current = (
    <span className="flex items-center gap-1.5">
      Tools
      {usesWeb && <Globe className="size-3.5" aria-label="with web search" />}
    </span>
  );
  return (
    <ComposerMenu id="servers" title="Used in this chat" current={current} className="shrink-0!">
      {servers.map(({ name, on, tokens }) => (
        <Row
          key={name}
          name={name}
          on={on}
          cost={countTokens(tokens)}
          onChange={(now) => act('chat.switchTool', { chatId, server: name, on: now })}
        />
      ))}
      <Separator />
      {web && (
        <Row
          name="Web search"
          on={usesWeb}
          cost="billed by use"
          disabled={!web.isUsable}
          title={web.limits.join('\n')}
          onChange={(on) => act('chat.setWebSearch', { chatId, on })}
        />
      )}
      {features.map(({ feature, on, tokens }) => (
        <Row
          key={feature}
          name={FEATURE_NAMES[feature]}
          on={on}
          cost={countTokens(tokens)}
          onChange={(now) => act('chat.switchFeature', { chatId, feature, on: now })}
        />
      ))}
      <Separator />
      <DropdownMenu.Item
        onSelect={() => useUi.setState({ contextOpen: true })}
        className={classes(MENU_ROW, 'items-center pl-8.5')}
      >
        <span className="flex-1">The whole context…</span>
        {total !== undefined && <span className="text-muted text-sm tabular-nums">{countTokens(total)}</span>}
      </DropdownMenu.Item>
    </ComposerMenu>
  );
}
