import { FolderPlus } from 'lucide-react';
import { useEffect, useState } from 'react';
import { stringifyJson } from '#shared/json/exact-json';
import { parseCommand, promptCommand } from '#shared/message/commands';
import { formatNumber } from '#shared/text/format';
import { mentionOf, mentionQueryAt, parseMentions } from '#shared/message/mentions';
import type { PromptSummary, Suggestion } from '#shared/servers/servers';
import { useApp, useChatId } from '../../state/app';
import { act } from '../../state/bridge';
import { attach, runCommand } from '../../state/commands';
import { saveDraft } from '../../state/draft';
import { projectHere, usePromptsHere } from '../../state/projects';
import { useRequest } from '../../state/requests';
import { openOverlay } from '../../state/ui';
import { grouped, type Option } from '../../ui/OptionList';
import { commandOptions, promptOptions, search, skillOptions, suggestionOption } from './options';
import { endOfQuery, isGoodMatch } from './picking';
import { readDraft } from './read-draft';

export interface Suggesting {
  /** The word being completed, with its leading `@` or `/`. */
  word: string;
  start: number;
  options: Option[];
  loading: boolean;
  /** The option that Enter picks unless another is moved to. With -1, Enter sends the text as typed. */
  preferred: number;
  notes: string[];
}

export type Replace = (start: number, end: number, text: string) => void;

const ASK_AGAIN_MS = 200;

const ADD_FOLDER: Option = {
  group: 'Files',
  icon: FolderPlus,
  label: 'Add folder',
  detail: 'to find your own files here',
  choose: () => act('settings.addFolder', {}),
};

function useMentions(text: string, caret: number, replace: Replace): Suggesting | undefined {
  const servers = useApp((state) => state.servers);
  const folders = useApp((state) => state.settings.folders);
  const project = useApp(projectHere);
  const chatId = useChatId();
  const typed = mentionQueryAt(text, caret);
  const [retries, setRetries] = useState(0);
  const revision = stringifyJson([
    retries,
    servers.servers.map(({ counts }) => counts),
    folders,
    project?.folders,
    project?.servers,
  ]);
  const { value, failure, loading } = useRequest(
    'resources.suggest',
    typed && { projectId: project?.id, query: typed.query, files: true },
    revision,
  );
  useEffect(() => {
    if (!value?.isRescanning) return;
    const timer = setTimeout(() => setRetries((count) => count + 1), ASK_AGAIN_MS);
    return () => clearTimeout(timer);
  }, [value]);
  if (!typed) return undefined;

  const items = (value?.items ?? []).filter(
    ({ target }) => target.kind !== 'file' || target.chat?.id !== chatId,
  );
  const pick = ({ target }: Suggestion): void => {
    const { command, mentions } = readDraft(text);
    const end = endOfQuery(text, { start: typed.start, caret }, mentions, items);
    const put = (words: string): void => {
      const next = text.charAt(end);
      const space = words && !/[.,;:!?)'’]/.test(next) ? ' ' : '';
      replace(typed.start, next === ' ' ? end + 1 : end, words + space);
      saveDraft();
    };
    if (target.kind === 'template')
      return openOverlay({ kind: 'template', template: target, onAttached: () => put('') });
    // After a prompt's command the chip is enough, and a name would be taken for an argument.
    const isNamed = command.kind !== 'prompt' && command.kind !== 'skill';
    const mention = isNamed && target.kind === 'resource' ? mentionOf(target.server, target.uri) : undefined;
    put(mention ?? (isNamed && target.kind === 'file' ? target.name : ''));
    if (!mention) attach(target);
  };
  const word = `@${typed.query}`;
  const found = items.map((item) => suggestionOption(item, () => pick(item)));
  const isMention = parseMentions(word, { servers: servers.servers.map(({ name }) => name) }).length > 0;
  const options = grouped(folders.length === 0 && !isMention ? [...found, ADD_FOLDER] : found);
  const good = found.find((_, index) => items[index] && isGoodMatch(typed.query, items[index]));
  const more =
    value && value.total > value.items.length
      ? [`Showing ${found.length} of ${formatNumber(value.total)}. Type to narrow it down.`]
      : [];
  return {
    word,
    start: typed.start,
    options,
    loading: loading && !isMention,
    preferred: typed.query === '' ? 0 : good && !isMention ? options.indexOf(good) : -1,
    notes: failure ? [failure.message] : [...(value?.notes ?? []), ...more],
  };
}

function useCommands(draft: string, replace: Replace, submit: () => void): Suggesting | undefined {
  const prompts = usePromptsHere();
  const { start } = readDraft(draft);
  const text = draft.slice(start);
  const { skills, project: projectId } = useApp((state) => state.chat);
  const isCommand = /^\/[^\s/]{0,200}$/.test(text);
  useEffect(() => {
    if (isCommand) act('skills.refresh', { projectId });
  }, [isCommand, projectId]);
  if (!isCommand) return undefined;
  const complete = (prompt: PromptSummary): void => {
    replace(start, draft.length, `${promptCommand(prompt)} `);
    if (prompt.arguments.length === 0) submit();
  };
  const commands = commandOptions((command) => {
    replace(start, draft.length, '');
    runCommand(command);
  });
  const options = grouped(
    search(
      text.slice(1).replace(':', ' '),
      [
        ...promptOptions(prompts, complete),
        ...skillOptions(skills, ({ name }) => replace(start, draft.length, `/${name} `)),
        ...commands,
      ],
      200,
    ),
  );
  const { kind } = parseCommand(text, prompts, [], skills);
  // A path such as /etc loosely matches many commands.
  const isLoose = !text
    .slice(1)
    .toLowerCase()
    .split(':')
    .every((part) => options[0]?.label.toLowerCase().includes(part));
  return options.length === 0
    ? undefined
    : {
        word: text,
        start,
        options,
        loading: false,
        preferred: isLoose || kind === 'prompt' || kind === 'skill' || kind === 'built-in' ? -1 : 0,
        notes: [],
      };
}

/** What to offer for the word at the caret: things to attach after `@`, prompts and commands after `/`. */
export function useSuggestions(
  text: string,
  caret: number,
  replace: Replace,
  submit: () => void,
): Suggesting | undefined {
  const mentions = useMentions(text, caret, replace);
  return useCommands(text, replace, submit) ?? mentions;
}
