import fuzzysort from 'fuzzysort';
import { BookMarked, Braces, File, FileText, MessageSquare, SquareSlash, Terminal } from 'lucide-react';
import type { SkillSummary } from '#shared/chat/skills';
import {
  BUILT_IN_COMMANDS,
  type BuiltInCommand,
  promptCommand,
  shortPromptCommand,
} from '#shared/message/commands';
import { otherNameOf } from '#shared/content/resource-names';
import { formatBytes } from '#shared/text/format';
import type { PromptSummary, Suggestion } from '#shared/servers/servers';
import type { Option } from '../../ui/OptionList';

const TYPE_NAMES: Record<string, string> = {
  'text/markdown': 'Markdown',
  'text/plain': 'text',
  'text/html': 'HTML',
  'text/csv': 'CSV',
  'application/json': 'JSON',
  'application/pdf': 'PDF',
};

export function suggestionOption({ target, label, matches }: Suggestion, choose: () => void): Option {
  if (target.kind === 'file' && target.chat) {
    const aside = new Date(target.chat.updatedAt).toLocaleDateString(undefined, { dateStyle: 'medium' });
    return { group: 'Chats', icon: MessageSquare, label, matches, aside, choose };
  }
  if (target.kind === 'file') {
    const aside = target.size === undefined ? undefined : formatBytes(target.size);
    return {
      group: 'Files',
      icon: File,
      label,
      matches,
      detail: target.madeIn && `From the chat “${target.madeIn.title}”`,
      aside,
      choose,
    };
  }
  const { kind, server, uri, name, mimeType = '' } = target;
  const type = kind === 'template' ? kind : (TYPE_NAMES[mimeType] ?? /^(image|audio)/.exec(mimeType)?.[0]);
  return {
    group: 'Resources',
    icon: kind === 'template' ? Braces : FileText,
    tint: 'text-resource',
    label,
    matches,
    detail: (label === name ? [otherNameOf(target), uri] : [name, otherNameOf(target)])
      .filter(Boolean)
      .join(' · '),
    aside: [server, type].filter(Boolean).join(' · '),
    choose,
  };
}

export function promptOptions(prompts: PromptSummary[], choose: (prompt: PromptSummary) => void): Option[] {
  return prompts.map((prompt) => ({
    group: 'Prompts',
    icon: SquareSlash,
    tint: 'text-prompt',
    label: promptCommand(prompt),
    names: [prompt.name, prompt.title ?? '', shortPromptCommand(prompt), promptCommand(prompt)],
    detail: [prompt.title, prompt.description].filter(Boolean).join(': '),
    choose: () => choose(prompt),
  }));
}

export function skillOptions(skills: SkillSummary[], choose: (skill: SkillSummary) => void): Option[] {
  return skills.map((skill) => ({
    group: 'Skills',
    icon: BookMarked,
    tint: 'text-prompt',
    label: `/${skill.name}`,
    names: [skill.ownName, `/${skill.name}`],
    detail: skill.description,
    aside: skill.kind === 'folder' ? skill.origin.split(/[/\\]/).slice(-2).join('/') : skill.origin,
    choose: () => choose(skill),
  }));
}

export function commandOptions(choose: (command: BuiltInCommand) => void): Option[] {
  return Object.entries(BUILT_IN_COMMANDS).map(([name, detail]) => ({
    group: 'Commands',
    icon: Terminal,
    label: `/${name}`,
    detail,
    choose: () => choose(name as BuiltInCommand),
  }));
}

/** The best matches, by label first and then by the words beside it. */
export function search(query: string, options: Option[], limit: number): Option[] {
  if (query.trim() === '') return options.slice(0, limit);
  const results = fuzzysort.go(query, options, {
    keys: ['label', (option) => option.detail?.slice(0, 200), 'aside'],
    scoreFn: (result) => (result[0]?.score ? result.score : result.score * 0.7),
    threshold: 0.3,
    limit,
  });
  return results.map((result) => ({ ...result.obj, matches: result[0]?.indexes.slice() }));
}
