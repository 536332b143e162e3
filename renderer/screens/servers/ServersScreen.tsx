import { ArrowLeft, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { asSentence } from '#shared/text/format';
import { useApp } from '../../state/app';
import { act } from '../../state/bridge';
import { Button } from '../../ui/Button';
import { EmptyList, Screen, Section } from '../../ui/Screen';
import { Callout } from '../../ui/Status';
import { AddServer, useAdding } from './adding/AddServer';
import { revealCard } from './reveal';
import { ServerCard } from './ServerCard';

export function ServersScreen(): ReactNode {
  const { servers, problem, hasSample } = useApp((state) => state.servers);
  const [logOf, setLogOf] = useState<string>();
  const isAdding = useAdding((state) => state.isOpen) || servers.length === 0;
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
  const add = servers.length > 0 && !alone && (
    <Button
      small
      icon={Plus}
      aria-expanded={isAdding}
      onClick={() => useAdding.setState({ isOpen: !isAdding })}
      className="aria-expanded:bg-chosen"
    >
      Add
    </Button>
  );
  return (
    <Screen
      title="Servers"
      actions={
        <>
          {openFile}
          {add}
        </>
      }
      fills={alone !== undefined}
    >
      {isAdding && !alone && (
        <Section title="Add a server">
          <AddServer />
          {!hasSample && (
            <Button className="self-start" onClick={() => act('servers.addSample', {})}>
              Try the sample server
            </Button>
          )}
        </Section>
      )}
      <div className="flex min-h-0 flex-1 flex-col gap-3">
        {alone ? (
          <Button small look="quiet" icon={ArrowLeft} className="self-start" onClick={closeLog}>
            Back to the list
          </Button>
        ) : (
          isAdding && <h2 className="font-semibold">Your servers</h2>
        )}
        {problem && (
          <Callout tone="error" actions={openFile}>
            {asSentence(problem)} The last good version keeps running.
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
      </div>
    </Screen>
  );
}
