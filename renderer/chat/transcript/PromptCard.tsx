import { type ReactNode, useState } from 'react';
import { NOTABLE } from '#shared/model/spending';
import type { PromptExpansion } from '#shared/chat/chat';
import { count, countTokens } from '#shared/text/format';
import { Parts } from '../../display/content/Parts';
import { Chevron } from '../../ui/Fold';
import { Speaker } from '../../ui/Speaker';

export function PromptCard({ prompt, isLast }: { prompt: PromptExpansion; isLast: boolean }): ReactNode {
  const [open, setOpen] = useState(false);
  const { name, server, messages, tokens, limits } = prompt;
  return (
    <div role="group" aria-label={`${limits ? 'Skill' : 'Prompt'} ${name}`} className="rounded-xl border">
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="flex h-9.5 w-full items-center gap-2 rounded-xl px-3 text-left"
      >
        <Chevron open={open} />
        <span data-findable className="text-prompt truncate font-semibold">
          /{name}
        </span>
        <span className="text-muted max-w-32 shrink-0 truncate">{server}</span>
        <span className="text-muted min-w-0 flex-1 truncate font-mono text-xs">
          {Object.values(prompt.arguments).join('  ')}
        </span>
        <span className="text-muted shrink-0 text-sm tabular-nums">
          {limits ? 'Skill' : count(messages.length, 'message')}
          {(open || tokens >= NOTABLE.tokens) && ` · ${countTokens(tokens)}`}
        </span>
      </button>
      {open && (
        <div className="flex flex-col gap-3 border-t p-3">
          {messages.map(({ role, parts }, index) => (
            <div key={index}>
              <p className="text-muted mb-1.5 text-xs font-semibold">
                {role === 'user' ? (
                  'As you'
                ) : (
                  <>
                    As <Speaker />
                  </>
                )}
              </p>
              <Parts parts={parts} />
            </div>
          ))}
        </div>
      )}
      {limits && limits.length > 0 && (
        <p className="text-tool border-t px-3 py-2 text-sm">{limits.join(' ')}</p>
      )}
      {isLast && messages.at(-1)?.role === 'assistant' && (
        <p className="text-muted border-t px-3 py-2 text-sm">
          This prompt ends on <Speaker />
          ’s turn, and waits for your next message.
        </p>
      )}
    </div>
  );
}
