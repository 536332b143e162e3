import type { ReactNode } from 'react';
import type { Approval, Question } from '#shared/chat/questions';
import { directionOf } from '#shared/text/direction';
import { Labels } from '../../../display/content/Labels';
import { Revealed } from '../../../display/content/Revealed';
import { ServerIcon } from '../../../screens/servers/about/ServerIcon';
import { Reach } from '../../../screens/servers/sandbox/Reach';
import { useApp, useSpeaker } from '../../../state/app';
import { Button } from '../../../ui/Button';
import { Badge } from '../../../ui/Status';

export function Title({
  text,
  labels: { readOnly, destructive },
}: {
  text: string;
  labels: Approval['labels'];
}): ReactNode {
  return (
    <>
      <span className="mr-2">
        <Revealed text={text} />
      </span>
      <span className="inline-flex align-middle font-normal whitespace-nowrap">
        {destructive && <Badge className="border-danger/40 text-danger">Destructive</Badge>}
        {destructive === undefined && !readOnly && <Badge>May be destructive</Badge>}
      </span>
    </>
  );
}

/** The servers, by the names that the person gave them. A call that is not Claude's also says whose it is. */
export function Askers({ origin, servers }: { origin: Approval['origin']; servers: string[] }): ReactNode {
  const who = {
    model: `${useSpeaker()} wants to use`,
    person: 'You are about to use',
    view: 'A view wants to use',
  };
  return (
    <>
      <span className={origin === 'view' ? undefined : 'sr-only'}>{who[origin]} </span>
      <Revealed text={new Intl.ListFormat('en').format(new Set(servers))} />
    </>
  );
}

export function DetailsButton({
  open,
  onToggle,
}: {
  open: boolean;
  onToggle: (open: boolean) => void;
}): ReactNode {
  return (
    <Button small look="quiet" aria-expanded={open} onClick={() => onToggle(!open)}>
      Details
    </Button>
  );
}

/** What a tool is, what its server claims for it, and what that server can reach. */
export function Details({ question: { server, body } }: { question: Question<Approval> }): ReactNode {
  const summary = useApp((state) => state.servers.servers.find(({ name }) => name === server));
  const claimed = summary?.claims?.title;
  return (
    <div role="group" aria-label="Details" className="text-muted flex flex-col gap-1.5 text-sm wrap-anywhere">
      <p className="flex flex-wrap items-center gap-1.5">
        <ServerIcon summary={summary} className="size-4 rounded">
          {null}
        </ServerIcon>
        <span className="font-mono text-xs">
          <Revealed text={`${server} · ${body.tool}`} />
        </span>
        {claimed && claimed !== server && (
          <span>
            The server calls itself{' '}
            <bdi>
              <Revealed text={claimed} />
            </bdi>
            .
          </span>
        )}
      </p>
      <Labels labels={body.labels} isBuiltIn={body.isBuiltIn} />
      <Reach server={server} />
      {body.description && (
        <p dir={directionOf(body.description)} className="border-l-2 pl-2.5 whitespace-pre-line">
          <Revealed text={body.description} />
        </p>
      )}
    </div>
  );
}
