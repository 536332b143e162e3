import { SquareSlash } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { PromptSummary } from '#shared/servers/servers';
import { useApp } from '../../state/app';
import { act } from '../../state/bridge';
import { projectHere, usePromptsHere } from '../../state/projects';
import { showScreen } from '../../state/ui';
import { Button } from '../../ui/Button';
import { Directed } from '../../ui/Directed';
import { Logo } from '../../ui/Logo';
import { pickPrompt } from '../composer/run-prompt';

const OFFERED = 4;

function greeting(): string {
  const hour = new Date().getHours();
  return hour < 5 || hour >= 18 ? 'Good evening' : hour < 12 ? 'Good morning' : 'Good afternoon';
}

/** Each server's first prompt, and then each one's second, so that one with many does not crowd out the rest. */
function aFewOf(prompts: PromptSummary[]): PromptSummary[] {
  const lists = [...Map.groupBy(prompts, ({ server }) => server).values()];
  return Array.from({ length: OFFERED }, (_, rank) => lists.flatMap((list) => list[rank] ?? []))
    .flat()
    .slice(0, OFFERED);
}

export function EmptyChat(): ReactNode {
  const hasServers = useApp(({ servers }) => servers.servers.length > 0);
  const project = useApp(projectHere);
  const prompts = aFewOf(usePromptsHere());
  const [words] = useState(greeting);
  return (
    <div className="m-auto flex w-full max-w-lg flex-col items-center gap-5 py-6">
      <Logo className="size-9" />
      <div className="text-center">
        <h2 className="text-xl font-semibold">{words}</h2>
        <p className="text-muted mt-1">
          {project ? (
            <>
              What is next in <Directed text={project.name} />?
            </>
          ) : (
            'What would you like to work on?'
          )}
        </p>
      </div>
      {prompts.length > 0 && (
        <ul aria-label="Prompts to start with" className="flex w-full flex-wrap justify-center gap-2">
          {prompts.map((prompt) => (
            <li key={`${prompt.server} ${prompt.name}`} className="w-[calc(50%-0.25rem)]">
              <button
                type="button"
                onClick={() => pickPrompt(prompt)}
                className="hover:bg-sunken flex w-full gap-2 rounded-xl border px-3 py-2 text-left"
              >
                <SquareSlash className="text-prompt mt-0.5" aria-hidden />
                <span className="min-w-0">
                  <Directed text={prompt.title ?? prompt.name} className="block truncate" />
                  <Directed
                    text={[prompt.server, prompt.description].filter(Boolean).join(' · ')}
                    className="text-muted block truncate text-sm"
                  />
                </span>
              </button>
            </li>
          ))}
        </ul>
      )}
      {!hasServers && (
        <div className="flex gap-2">
          <Button onClick={() => showScreen('servers')}>Connect a server</Button>
          <Button onClick={() => act('servers.addSample', {})}>Try the sample server</Button>
        </div>
      )}
    </div>
  );
}
