import { Box, Keyboard } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { formatTokens } from '#shared/text/format';
import { useApp, useChatId } from '../../state/app';
import { act } from '../../state/bridge';
import { showScreen } from '../../state/ui';
import { ModalFrame } from '../../ui/Modal';
import { type Option, OptionList, useCursor } from '../../ui/OptionList';
import { SearchBox } from '../../ui/SearchBox';
import { Placeholder } from '../../ui/Status';

const MOST_SHOWN = 50;

/** Finds a model in long lists, or takes an id that no list has. */
export function OtherModel(): ReactNode {
  const chatId = useChatId();
  const current = useApp((state) => state.chat.model.provider);
  const providers = useApp((state) => state.providers).toSorted(
    (a, b) => Number(b.name === current) - Number(a.name === current),
  );
  const [query, setQuery] = useState('');
  const typed = query.trim();
  const words = typed.toLowerCase().split(/\s+/);
  const choosing = (provider: string, model: string) => (): void => {
    act('chat.setModel', { chatId, provider, model });
    showScreen('chat');
  };
  const listed = providers.flatMap(({ name: provider, label, list }) =>
    list.models
      .filter(({ id, name }) => words.every((word) => `${id} ${name}`.toLowerCase().includes(word)))
      .sort((a, b) => Number(b.id === typed) - Number(a.id === typed))
      .slice(0, MOST_SHOWN)
      .map(({ id, name, window }): Option => ({
        group: label,
        icon: Box,
        label: name,
        detail: id === name ? undefined : id,
        aside: window ? formatTokens(window) : undefined,
        choose: choosing(provider, id),
      })),
  );
  const unlisted = providers
    .filter(({ list }) => /^\S+$/.test(typed) && !list.models.some(({ id }) => id === typed))
    .map(({ name, label }): Option => ({
      group: 'Use this id as it is',
      icon: Keyboard,
      label: typed,
      detail: `at ${label}`,
      choose: choosing(name, typed),
    }));
  const options = [...listed, ...unlisted];
  const cursor = useCursor(options.length, query);
  return (
    <ModalFrame label="Another model" light>
      <SearchBox
        label="Model name"
        query={query}
        onChange={setQuery}
        cursor={cursor}
        onEnter={() => options[cursor.index]?.choose()}
      />
      <div className="max-h-104 overflow-y-auto p-1.5">
        <OptionList label="Models" options={options} cursor={cursor} />
        {options.length === 0 && (
          <Placeholder>Type a model’s id, exactly as the provider writes it.</Placeholder>
        )}
      </div>
    </ModalFrame>
  );
}
