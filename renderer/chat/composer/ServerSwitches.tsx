import { Check } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import type { ReactNode } from 'react';
import { count, countTokens } from '#shared/text/format';
import { useApp, useChatId } from '../../state/app';
import { act } from '../../state/bridge';
import { useUi } from '../../state/ui';
import { ComposerMenu, MENU_ROW } from '../../ui/ChoiceMenu';
import { classes } from '../../ui/classes';

/** Which of the connected servers this chat uses. */
export function ServerSwitches(): ReactNode {
  const chatId = useChatId();
  const servers = useApp((state) => state.cost?.servers);
  if (!servers?.length) return null;
  const used = servers.filter(({ on }) => on).length;
  const current =
    used < servers.length ? `${used} of ${count(servers.length, 'server')}` : count(used, 'server');
  return (
    <ComposerMenu id="servers" title="Used in this chat" current={current}>
      {servers.map(({ name, on, tokens }) => (
        <DropdownMenu.CheckboxItem
          key={name}
          checked={on}
          onCheckedChange={(now) => act('chat.switchTool', { chatId, server: name, on: now })}
          // The menu stays open, so that several can be switched.
          onSelect={(event) => event.preventDefault()}
          className={classes(MENU_ROW, 'items-center')}
        >
          <Check className={classes(!on && 'invisible')} aria-hidden />
          <span className="min-w-0 flex-1 truncate">{name}</span>
          {on && <span className="text-muted text-sm tabular-nums">{countTokens(tokens)}</span>}
        </DropdownMenu.CheckboxItem>
      ))}
      <DropdownMenu.Separator className="my-1 border-t" />
      <DropdownMenu.Item
        onSelect={() => useUi.setState({ contextOpen: true })}
        className={classes(MENU_ROW, 'pl-8.5')}
      >
        Choose single tools…
      </DropdownMenu.Item>
    </ComposerMenu>
  );
}
