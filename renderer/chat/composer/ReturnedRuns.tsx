import { SquareSlash, Wrench, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ReturnedRun } from '#shared/chat/chat';
import { describeRun } from '#shared/message/commands';
import { useApp } from '../../state/app';
import { act, request } from '../../state/bridge';
import { openOverlay, type Overlay, showFailure } from '../../state/ui';
import { Button, IconButton } from '../../ui/Button';

async function formOf(returned: ReturnedRun): Promise<Overlay | undefined> {
  const isIt = ({ server, name }: { server: string; name: string }): boolean =>
    server === returned.server && name === returned.name;
  if (returned.kind === 'prompt') {
    const prompt = useApp.getState().servers.prompts.find(isIt);
    return prompt && { kind: 'prompt', prompt, values: returned.arguments, returned };
  }
  const response = await request('servers.tools', {});
  const tool = response.ok ? response.value.find(isIt) : undefined;
  return tool && { kind: 'tool', tool, returned };
}

async function openForm(run: ReturnedRun): Promise<void> {
  const form = await formOf(run);
  if (form) openOverlay(form);
  else showFailure({ message: `${run.server} does not offer ${run.name} now.`, remedies: ['servers'] });
}

/** Tools and prompts that came back from the queue, with the values that they were given. */
export function ReturnedRuns(): ReactNode {
  const runs = useApp((state) => state.chat.returnedRuns);
  if (runs.length === 0) return null;
  return (
    <ul aria-label="Not run" className="max-h-28 overflow-y-auto px-4 pt-3 text-sm">
      {runs.map((run) => (
        <li key={run.id} className="flex items-center gap-2">
          {run.kind === 'tool' ? (
            <Wrench className="text-tool" aria-hidden />
          ) : (
            <SquareSlash className="text-prompt" aria-hidden />
          )}
          <span className="text-muted min-w-0 flex-1 truncate">Not run: {describeRun(run)}</span>
          <Button small onClick={() => void openForm(run)}>
            Open form
          </Button>
          <IconButton
            label={`Discard ${run.name}`}
            icon={X}
            onClick={() => act('chat.discardRun', { id: run.id })}
          />
        </li>
      ))}
    </ul>
  );
}
