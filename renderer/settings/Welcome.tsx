import { NotebookText } from 'lucide-react';
import type { ReactNode } from 'react';
import { useApp } from '../state/app';
import { act } from '../state/bridge';
import { useSubmit } from '../state/requests';
import { Button } from '../ui/Button';
import { Logo } from '../ui/Logo';
import { Callout } from '../ui/Status';
import { AccountForm } from './AccountForm';

export function Welcome(): ReactNode {
  const problem = useApp((state) => state.account.problem);
  const sample = useSubmit('servers.addSample');
  const finish = (): void => act('app.finishWelcome', {});
  return (
    <main className="flex h-screen overflow-y-auto">
      <div className="m-auto flex w-md flex-col gap-6 py-8">
        <header>
          <Logo className="mb-4 size-10" />
          <h1 className="text-2xl font-semibold tracking-tight">Welcome to Trefoil</h1>
          <p className="text-muted mt-1">
            Chat with Claude, with the tools, resources and prompts of any MCP server.
          </p>
        </header>
        {problem && <Callout tone="warning">{problem}</Callout>}
        <AccountForm action="Continue" />
        <section className="flex flex-col gap-3 border-t pt-6">
          <p className="text-muted">
            No key at hand? The sample server is a small notebook that shows everything MCP can do, and needs
            nothing set up.
          </p>
          {sample.failure && <Callout tone="error">{sample.failure.message}</Callout>}
          <div className="flex gap-2">
            <Button icon={NotebookText} onClick={() => sample.submit({}, finish)}>
              Try the sample server
            </Button>
            <Button look="quiet" onClick={finish}>
              Skip for now
            </Button>
          </div>
        </section>
      </div>
    </main>
  );
}
