import { ArrowLeft } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useApp } from '../../state/app';
import { act } from '../../state/bridge';
import { Button } from '../../ui/Button';
import { EmptyList, Screen, Section } from '../../ui/Screen';
import { Callout } from '../../ui/Status';
import { AddServer } from './adding/AddServer';
import { revealCard } from './reveal';
import { ServerCard } from './ServerCard';

export function ServersScreen(): ReactNode {
  const { servers, problem, hasSample } = useApp((state) => state.servers);
  const [logOf, setLogOf] = useState<string>();
  const alone = servers.find(({ name }) => name === logOf);
  if (logOf !== undefined && !alone) setLogOf(undefined);
  const closeLog = (): void => {
    revealCard(logOf);
    setLogOf(undefined);
  };
  const openFile = (
    <Button small look="quiet" onClick={() => act('app.openFile', { file: 'mcp.json' })}>
      Open mcp.json
    </Button>
  );
  return (
    <Screen title="Servers" actions={openFile} fills={alone !== undefined}>
      <div hidden={alone !== undefined}>
        <Section title="Add a server">
          <AddServer />
        </Section>
      </div>
      <div className="flex min-h-0 flex-1 flex-col gap-3">
        {alone ? (
          <Button small look="quiet" icon={ArrowLeft} className="self-start" onClick={closeLog}>
            Back to the list
          </Button>
        ) : (
          <h2 className="font-semibold">Your servers</h2>
        )}
        {problem && (
          <Callout tone="error" actions={openFile}>
            {problem} The last good version keeps running.
          </Callout>
        )}
        {servers.length === 0 && (
          <EmptyList>
            No servers yet. An MCP server gives Claude tools, and gives you resources and prompts.
          </EmptyList>
        )}
        {(alone ? [alone] : servers).map((summary) => (
          <ServerCard
            key={summary.name}
            summary={summary}
            showsLog={summary === alone}
            onShowLog={(shown) => (shown ? setLogOf(summary.name) : closeLog())}
          />
        ))}
        {!hasSample && !alone && (
          <Button className="self-start" onClick={() => act('servers.addSample', {})}>
            Try the sample server
          </Button>
        )}
      </div>
    </Screen>
  );
}
