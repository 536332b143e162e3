import type { ReactNode } from 'react';
import { argumentAtEnd } from '#shared/message/commands';
import { useApp } from '../../state/app';
import { classes } from '../../ui/classes';
import { Directed } from '../../ui/Directed';
import { readDraft } from './read-draft';

/** While a prompt's arguments are typed: which one comes next. */
export function ArgumentHint({ text }: { text: string }): ReactNode {
  const canPick = useApp(({ servers, chat }) => servers.prompts.length + chat.skills.length > 0);
  if (!canPick) return null;
  const { command } = readDraft(text);
  if (command.kind === 'skill')
    return (
      <p role="status" className="text-muted truncate px-4 pb-1 text-sm">
        {command.skill.argumentHint ?? command.skill.description}
      </p>
    );
  if (command.kind !== 'prompt' || command.prompt.arguments.length === 0) return null;
  const expected = command.prompt.arguments;
  const current = expected[argumentAtEnd(command.rest, expected)];
  return (
    <p
      role="status"
      className="text-muted flex items-baseline gap-2 overflow-hidden px-4 pb-1 text-sm whitespace-nowrap"
    >
      {expected.map((argument) => (
        <span
          key={argument.name}
          aria-current={argument === current}
          className={classes('font-mono text-xs', argument === current && 'text-prompt font-bold')}
        >
          {argument.required ? `<${argument.name}>` : `[${argument.name}]`}
        </span>
      ))}
      <Directed text={current?.description ?? ''} className="truncate" />
    </p>
  );
}
