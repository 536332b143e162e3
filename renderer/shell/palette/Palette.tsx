import {
  Download,
  Folder,
  FolderPlus,
  MessageSquare,
  RotateCw,
  Settings,
  TextSearch,
  Upload,
  Wrench,
} from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { LIMITS } from '#shared/base/limits';
import { isSeenIn } from '#shared/chat/projects';
import { act } from '../../state/bridge';
import { SECTION_NAMES, SETTINGS_SECTIONS, showSettings } from '../../screens/settings/sections';
import {
  commandOptions,
  promptOptions,
  search,
  skillOptions,
  suggestionOption,
} from '../../chat/composer/options';
import { pickPrompt, pickSkill } from '../../chat/composer/run-prompt';
import { startTransfer } from '../../screens/archive/actions';
import { useApp } from '../../state/app';
import { attach, newChat, openChat, runCommand } from '../../state/commands';
import { projectHere, usePromptsHere } from '../../state/projects';
import { useRequest } from '../../state/requests';
import { closeOverlay, openOverlay } from '../../state/ui';
import { ModalFrame } from '../../ui/Modal';
import { grouped, type Option, OptionList, useCursor } from '../../ui/OptionList';
import { SearchBox } from '../../ui/SearchBox';
import { Placeholder } from '../../ui/Status';
import { useSettledEnter } from '../../ui/input/use-enter';
import { namedFirst } from './ranking';

const MATCHES = 60;
const RESOURCES = 12;
const RECENT_CHATS = 8;

function dayOf(at: number): string {
  const year = new Date(at).getFullYear() === new Date().getFullYear() ? undefined : 'numeric';
  return new Date(at).toLocaleDateString(undefined, { day: 'numeric', month: 'short', year });
}

export function Palette(): ReactNode {
  const [query, setQuery] = useState('');
  const servers = useApp((state) => state.servers);
  const chats = useApp((state) => state.chats);
  const projects = useApp((state) => state.projects);
  const project = useApp(projectHere);
  const promptsHere = usePromptsHere();
  const skills = useApp((state) => state.chat.skills);
  useRequest('skills.refresh', { projectId: project?.id });
  const tools = useRequest('servers.tools', {}, servers);
  const resources = useRequest(
    'resources.suggest',
    { projectId: project?.id, query, files: query !== '' },
    servers,
  );

  const messages = useRequest('chats.search', { query });
  const slashCommands = commandOptions(runCommand).map((option) => ({
    ...option,
    label: option.detail ?? '',
    detail: undefined,
    aside: option.label,
    names: [option.label, option.detail ?? ''],
  }));
  const commands: Option[] = [
    ...slashCommands,
    {
      group: 'Commands',
      icon: FolderPlus,
      label: 'New project',
      choose: () => openOverlay({ kind: 'new-project' }),
    },
    { group: 'Commands', icon: Download, label: 'Import chats', choose: () => startTransfer('import') },
    { group: 'Commands', icon: Upload, label: 'Export everything', choose: () => startTransfer('export') },
  ];
  const projectOptions = projects.map(({ id, name }): Option => ({
    group: 'Projects',
    icon: Folder,
    label: name,
    detail: 'Start a chat',
    choose: () => newChat(id),
  }));
  const toolOptions = (tools.value ?? [])
    .filter(({ server, name }) => isSeenIn(project, server, name))
    .map((tool): Option => ({
      group: 'Tools',
      icon: Wrench,
      tint: 'text-tool',
      label: tool.name,
      names: [tool.name, tool.title ?? ''],
      detail: tool.title ?? tool.description,
      aside: tool.server,
      choose: () => openOverlay({ kind: 'tool', tool }),
    }));
  const chatOptions = chats.map(({ id, title }): Option => ({
    group: 'Chats',
    icon: MessageSquare,
    label: title,
    choose: () => openChat(id),
  }));
  const messageOptions = (messages.value ?? []).map(
    ({ chatId, entryId, at, title, snippet, matches }): Option => ({
      group: 'In chats',
      icon: TextSearch,
      label: snippet,
      names: [],
      matches,
      aside: `${dayOf(at)} · ${title}`,
      choose: () =>
        openChat(chatId, {
          entryId,
          words: query,
        }),
    }),
  );
  const prompts = [...promptOptions(promptsHere, pickPrompt), ...skillOptions(skills, pickSkill)];
  const restarts = servers.servers.flatMap(({ name: server, status }): Option[] =>
    status.state === 'off'
      ? []
      : [
          {
            group: 'Commands',
            icon: RotateCw,
            label: `Restart ${server}`,
            choose: () => {
              closeOverlay();
              act('servers.restart', { server });
            },
          },
        ],
  );
  const sections = SECTION_NAMES.map((name): Option => ({
    group: 'Settings',
    icon: Settings,
    label: name,
    detail: SETTINGS_SECTIONS[name],
    choose: () => showSettings(name),
  }));
  const actions = [...commands, ...prompts, ...toolOptions, ...sections, ...restarts];
  const own = query.trim()
    ? search(query, [...actions, ...projectOptions, ...chatOptions], MATCHES)
    : [
        ...commands,
        ...chatOptions.slice(0, RECENT_CHATS),
        ...prompts.slice(0, MATCHES),
        ...toolOptions.slice(0, MATCHES),
      ];
  const attachable =
    resources.value?.items
      .filter(({ target }) => target.kind !== 'file' || !target.chat)
      .slice(0, RESOURCES)
      .map((item) => suggestionOption(item, () => attach(item.target))) ?? [];
  // A list whose best label contains the query as typed goes before lists with only fuzzy matches.
  const isExact = (option?: Option): boolean =>
    option?.label.toLowerCase().includes(query.trim().toLowerCase()) ?? false;
  const found = [own, attachable, messageOptions]
    .toSorted((a, b) => Number(isExact(b[0])) - Number(isExact(a[0])))
    .flat();
  const options = grouped(namedFirst(query, actions, found, MATCHES));

  const loading = tools.loading || resources.loading || messages.loading;
  const failure = tools.failure ?? resources.failure ?? messages.failure;
  const cursor = useCursor(options.length, query);
  const enter = useSettledEnter(loading, () => options[cursor.index]?.choose());
  return (
    <ModalFrame label="Command palette" light>
      <SearchBox
        label="Search commands, prompts, tools, resources and chats"
        query={query}
        onChange={setQuery}
        cursor={cursor}
        onEnter={enter}
      />
      <div className="max-h-104 overflow-y-auto p-1.5">
        <OptionList label="Results" options={options} cursor={cursor} />
        {messageOptions.length === LIMITS.searchResults && (
          <Placeholder>These are the newest matches. Add a word to find older ones.</Placeholder>
        )}
        {failure && <Placeholder>{failure.message}</Placeholder>}
        {options.length === 0 && (
          <Placeholder loading={loading}>{loading ? 'Looking…' : 'Nothing matches.'}</Placeholder>
        )}
      </div>
    </ModalFrame>
  );
}
