import { AtSign, Paperclip } from 'lucide-react';
import type { ReactNode } from 'react';
import { LIMITS } from '#shared/base/limits';
import { countTokens } from '#shared/text/format';
import { sameJson } from '#shared/json/json';
import { isSeenIn, type Pin, type Project, type ProjectCost } from '#shared/chat/projects';
import { Callout } from '../../ui/Status';
import { pickPaths } from '../../ui/forms/pick-paths';
import { useApp } from '../../state/app';
import { act } from '../../state/bridge';
import { closeOverlay, openOverlay } from '../../state/ui';
import { Button } from '../../ui/Button';
import { RemovableRows, Section } from '../../ui/Screen';
import { change } from './change';

export function Pinned({ project, costs }: { project: Project; costs?: ProjectCost['pinned'] }): ReactNode {
  const { pinned, searchesPins = false } = project;
  const hasResources = useApp(({ servers }) =>
    servers.servers.some(({ name, counts }) => counts.resources > 0 && isSeenIn(project, name)),
  );
  const pin = (added: Pin[]): void =>
    change(project, {
      pinned: [...pinned, ...added.filter((one) => !pinned.some((old) => sameJson(old, one)))],
    });
  const browse = (): void =>
    openOverlay({
      kind: 'attach',
      pinning: {
        project,
        onPick({ server, uri }) {
          closeOverlay();
          pin([{ kind: 'resource', server, uri }]);
        },
      },
    });
  const rows = pinned.map((one, index) => {
    const place = one.kind === 'file' ? one.path : `${one.server}:${one.uri}`;
    const name = one.kind === 'file' ? place.replace(/^.*[/\\]/, '') : place;
    const isImported = one.kind === 'file' && one.imported;
    const cost = costs?.length === pinned.length ? costs[index] : undefined;
    const content = (
      <>
        <span className="text-resource flex-1" title={isImported ? 'Imported with the project' : place}>
          {name}
        </span>
        {cost && cost.tokens > 0 && (
          <span className="text-muted tabular-nums">{countTokens(cost.tokens)}</span>
        )}
        {cost?.problem && <span className="text-tool w-full">{cost.problem}</span>}
      </>
    );
    return {
      key: place,
      name: isImported ? name : place,
      content,
      remove: () => act('projects.unpin', { projectId: project.id, pin: one }),
    };
  });
  const fileTokens = pinned.reduce(
    (sum, { kind }, index) => sum + (kind === 'file' ? (costs?.[index]?.tokens ?? 0) : 0),
    0,
  );
  const toggle = (
    <Button small className="bg-raised" onClick={() => change(project, { searchesPins: !searchesPins })}>
      {searchesPins ? 'Attach them again' : 'Search them instead'}
    </Button>
  );
  return (
    <Section
      title="Pinned"
      hint={searchesPins ? undefined : 'The latest version of each is attached to every new chat.'}
    >
      {(searchesPins || fileTokens > LIMITS.pinnedTokens) && (
        <Callout tone="info" actions={toggle}>
          {searchesPins
            ? 'The model searches these files when it needs them. Resources are still attached.'
            : `These files add ${countTokens(fileTokens)} to every chat. The model could look up only what it needs.`}
        </Callout>
      )}
      <RemovableRows rows={rows} empty="Nothing is pinned yet." />
      <div className="flex gap-2">
        <Button
          icon={Paperclip}
          onClick={() =>
            void pickPaths('file').then((paths) => pin(paths.map((path) => ({ kind: 'file', path }))))
          }
        >
          Pin a file
        </Button>
        {hasResources && (
          <Button icon={AtSign} onClick={browse}>
            Pin a resource
          </Button>
        )}
      </div>
    </Section>
  );
}
