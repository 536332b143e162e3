import { X } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useState } from 'react';
import type { ContextCost, Cost } from '#shared/chat/chat';
import { formatTokens } from '#shared/text/format';
import { useApp, useChatId } from '../../state/app';
import { act } from '../../state/bridge';
import { runCommand } from '../../state/commands';
import { Button, IconButton } from '../../ui/Button';
import { classes } from '../../ui/classes';
import { Chevron } from '../../ui/Fold';
import { Placeholder } from '../../ui/Status';
import { Switch } from '../../ui/Switch';
import { Speaker } from '../../ui/Speaker';
import { ChatCost } from '../spending/ChatCost';
import { totalOf, useDraftCosts } from './use-cost';

function Row({
  tokens,
  strong,
  off,
  deferred,
  children,
}: {
  tokens: number;
  strong?: boolean;
  off?: boolean;
  deferred?: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <div className={classes('flex h-7 items-center gap-2', strong && 'mt-2')}>
      <div className="flex min-w-0 flex-1 items-center gap-2">{children}</div>
      <span className={classes('tabular-nums', !strong && 'text-muted', off && 'line-through')}>
        {' '}
        {deferred ? `(${formatTokens(tokens)})` : formatTokens(tokens)}
      </span>
    </div>
  );
}

function Heading({
  name,
  tint,
  when,
  tokens,
}: {
  name: string;
  tint?: string;
  when?: string;
  tokens: number;
}): ReactNode {
  return (
    <Row tokens={tokens} strong>
      <h3 className={classes('font-semibold', tint)}>{name}</h3>
      <span className="text-muted text-sm">{when}</span>
    </Row>
  );
}

function Costs({ costs }: { costs: Cost[] }): ReactNode {
  return costs.map(({ name, tokens }, index) => (
    <Row key={index} tokens={tokens}>
      <span className="truncate" title={name}>
        {name}
      </span>
    </Row>
  ));
}

function ServerCost({ cost }: { cost: ContextCost['servers'][number] }): ReactNode {
  const chatId = useChatId();
  const [open, setOpen] = useState(false);
  const server = cost.name;
  return (
    <>
      <Row tokens={cost.tokens} off={!cost.on}>
        <Switch
          label={`Use ${server} in this chat`}
          on={cost.on}
          onChange={(on) => act('chat.switchTool', { chatId, server, on })}
        />
        <button
          type="button"
          aria-expanded={open}
          onClick={() => setOpen(!open)}
          className="flex min-w-0 items-center gap-1 rounded"
        >
          <span className="truncate">{server}</span>
          <Chevron open={open} />
        </button>
      </Row>
      {open && (
        <div className="pl-4 text-sm">
          {cost.tools.map(({ name: tool, tokens, on, deferred }) => (
            <Row key={tool} tokens={tokens} off={!on} deferred={deferred}>
              <Switch
                label={`Use ${tool} in this chat`}
                on={on}
                disabled={!cost.on}
                onChange={(now) => act('chat.switchTool', { chatId, server, tool, on: now })}
              />
              <span className="truncate" title={tool}>
                {tool}
              </span>
            </Row>
          ))}
        </div>
      )}
    </>
  );
}

/** A skill's line is also counted under Tools, and its text under Prompts or Messages. */
function SkillCosts({ skills }: Pick<ContextCost, 'skills'>): ReactNode {
  const chatId = useChatId();
  const costOf = ({ tokens, loaded, deferred }: ContextCost['skills'][number]): number =>
    loaded + (deferred ? 0 : tokens);
  return (
    <>
      <Heading
        name="Skills"
        tint="text-prompt"
        when="counted in the other lines"
        tokens={skills.reduce((sum, skill) => sum + costOf(skill), 0)}
      />
      {skills.map((skill) => (
        <Row key={skill.key} tokens={costOf(skill)}>
          <Switch
            label={`Use ${skill.name} in this chat`}
            on={skill.on}
            onChange={(on) => act('skills.switch', { key: skill.key, chatId, on })}
          />
          <span className="truncate" title={skill.name}>
            {skill.name}
          </span>
          {skill.loaded > 0 && <span className="text-muted text-sm">loaded</span>}
        </Row>
      ))}
    </>
  );
}

function Breakdown({ cost }: { cost: ContextCost }): ReactNode {
  const draft = useDraftCosts();
  const resources = [...cost.resources, ...draft.attachments];
  const shares = [
    ['bg-tool', cost.tools],
    ['bg-resource', totalOf(resources)],
    ['bg-prompt', totalOf(cost.prompts)],
    ['bg-muted', cost.messages + draft.text],
  ] as const;
  return (
    <>
      <p className="text-muted mb-2 text-sm tabular-nums">
        About {formatTokens(cost.total + draft.total)} of {formatTokens(cost.window)} tokens
      </p>
      <div
        role="meter"
        aria-label="Share of the window in use"
        aria-valuemax={cost.window}
        aria-valuenow={Math.min(cost.window, cost.total + draft.total)}
        className="bg-chosen mb-1 flex h-2 overflow-hidden rounded-full"
      >
        {shares.map(
          ([colour, tokens]) =>
            tokens > 0 && (
              <span
                key={colour}
                className={classes('min-w-0.5', colour)}
                style={{ width: `${(100 * tokens) / cost.window}%` }}
              />
            ),
        )}
      </div>
      <Heading name="Tools" tint="text-tool" when="every turn" tokens={cost.tools} />
      {cost.servers.map((server) => (
        <ServerCost key={server.name} cost={server} />
      ))}
      {cost.builtIn > 0 && <Costs costs={[{ name: 'Built-in tools', tokens: cost.builtIn }]} />}
      {cost.deferred > 0 && (
        <p className="text-muted mt-1 text-xs">
          <Speaker /> loads tools on demand, which saves {formatTokens(cost.deferred)} tokens a turn. Those in
          brackets are not loaded yet.
        </p>
      )}
      <Heading name="Resources" tint="text-resource" when="once attached" tokens={totalOf(resources)} />
      <Costs costs={resources} />
      <Heading name="Prompts" tint="text-prompt" when="once picked" tokens={totalOf(cost.prompts)} />
      <Costs costs={cost.prompts} />
      <SkillCosts skills={cost.skills} />
      <Heading name="Messages" tokens={cost.messages + draft.text} />
      <p className="text-muted mt-4 text-xs">These are estimates. They get closer with each reply.</p>
      <p className="my-4 flex justify-between">
        Spent in this chat <ChatCost otherwise={<span>–</span>} />
      </p>
      <Button small onClick={() => runCommand('compact')}>
        Summarise to free up room
      </Button>
    </>
  );
}

function closeOnEscape(event: KeyboardEvent): void {
  if (event.key !== 'Escape') return;
  // It would also deny a call that is waiting.
  event.stopPropagation();
  runCommand('context');
}

export function ContextPanel(): ReactNode {
  const cost = useApp((state) => state.cost);
  return (
    <aside
      aria-label="Context"
      onKeyDown={closeOnEscape}
      className="bg-page flex w-72 shrink-0 flex-col border-l"
    >
      <div className="flex h-12 shrink-0 items-center justify-between pr-3 pl-4">
        <h2 className="font-semibold">Context</h2>
        <IconButton label="Close the panel" icon={X} onClick={() => runCommand('context')} />
      </div>
      <div className="overflow-y-auto px-4 pb-4">
        {cost ? <Breakdown cost={cost} /> : <Placeholder loading>Adding it up…</Placeholder>}
      </div>
    </aside>
  );
}
