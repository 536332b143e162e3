import { NotebookText } from 'lucide-react';
import type { ReactNode } from 'react';
import { useApp } from '../../state/app';
import { act } from '../../state/bridge';
import { useSubmit } from '../../state/requests';
import { Button } from '../../ui/Button';
import { Logo } from '../../ui/Logo';
import { Callout } from '../../ui/Status';
import { ProviderForm } from '../providers/ProviderForm';
import { UseOllama } from '../providers/UseOllama';

export function Welcome(): ReactNode {
  // One that is half set up, by the environment or at an earlier launch, is finished rather than added again.
  const begun = useApp(({ providers }) =>
    providers.find(({ addressFromEnvironment, problem }) => addressFromEnvironment || problem),
  );
  const sample = useSubmit('servers.addSample');
  const finish = (): void => act('app.finishWelcome', {});
  return (
    <main className="flex h-screen overflow-y-auto">
      <div className="m-auto flex w-md flex-col gap-6 py-8">
        <header>
          <Logo className="mb-4 size-10" />
          <h1 className="text-2xl font-semibold tracking-tight">Welcome to Trefoil</h1>
          <p className="text-muted mt-1">Chat with Claude, and connect it to any MCP server.</p>
        </header>
        {begun?.problem && <Callout tone="warning">{begun.problem}</Callout>}
        <ProviderForm provider={begun} action="Continue" />
        <section className="flex flex-col gap-3 border-t pt-6">
          <p className="text-muted">
            No key yet? Look around with the sample server, a small notebook, or run other models on this
            computer with Ollama.
          </p>
          {sample.failure && <Callout tone="error">{sample.failure.message}</Callout>}
          <UseOllama>
            <Button icon={NotebookText} onClick={() => sample.submit({}, finish)}>
              Try the sample server
            </Button>
            <Button look="quiet" className="order-last" onClick={finish}>
              Skip for now
            </Button>
          </UseOllama>
        </section>
      </div>
    </main>
  );
}
