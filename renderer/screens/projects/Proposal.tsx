import type { ReactNode } from 'react';
import type { Project } from '#shared/chat/projects';
import { Revealed } from '../../display/content/Revealed';
import { act } from '../../state/bridge';
import { Button } from '../../ui/Button';
import { Callout } from '../../ui/Status';

/** The files, resources and folders that an imported project names, until the person has said yes or no. */
export function Proposal({ project: { id: projectId, name, proposed } }: { project: Project }): ReactNode {
  if (!proposed) return null;
  const places = [
    ...proposed.pinned.map((pin) => [
      'Attach to every new chat',
      pin.kind === 'file' ? pin.path : `${pin.server}:${pin.uri}`,
    ]),
    ...proposed.folders.map((path) => ['Offer to @', path]),
  ];
  return (
    <Callout tone="warning">
      The imported project <bdi className="font-medium">{name}</bdi> asks to use these. None is read until you
      agree.
      <ul className="my-2 max-h-48 overflow-y-auto">
        {places.map(([use, place = ''], index) => (
          <li key={index} className="wrap-anywhere">
            {use}:{' '}
            <span className="font-mono text-xs">
              <Revealed text={place} />
            </span>
          </li>
        ))}
      </ul>
      <div className="flex gap-2">
        <Button
          small
          className="bg-raised"
          onClick={() => act('projects.answerProposal', { projectId, accept: true })}
        >
          Use them
        </Button>
        <Button
          small
          className="bg-raised"
          onClick={() => act('projects.answerProposal', { projectId, accept: false })}
        >
          Discard
        </Button>
      </div>
    </Callout>
  );
}
