import { Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Approval } from '#shared/chat/questions';
import { Revealed } from '../../../display/content/Revealed';
import { ServerIcon } from '../../../screens/servers/about/ServerIcon';
import { useApp, useSpeaker } from '../../../state/app';

export function Eyebrow({ origin, servers }: { origin: Approval['origin']; servers: string[] }): ReactNode {
  const speaker = useSpeaker();
  const only = useApp((state) =>
    state.servers.servers.find(({ name }) => servers.every((one) => one === name)),
  );
  const title = only?.claims?.title;
  const who = {
    model: `${speaker} wants to use`,
    person: 'You are about to run a tool from',
    view: 'A view wants to use',
  };
  return (
    <>
      <ServerIcon summary={only} className="size-4 rounded">
        <Wrench className="text-tool size-3.5" aria-hidden />
      </ServerIcon>
      <span>
        {who[origin]}{' '}
        <b className="text-ink font-semibold">
          <Revealed text={new Intl.ListFormat('en').format(new Set(servers))} />
        </b>
        {title && title !== only.name && (
          <span title="What the server calls itself">
            {' · '}
            <bdi>
              <Revealed text={title} />
            </bdi>
          </span>
        )}
      </span>
    </>
  );
}
