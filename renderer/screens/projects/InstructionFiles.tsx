import type { ReactNode } from 'react';
import type { InstructionFile } from '#shared/chat/memory';
import type { Project } from '#shared/chat/projects';
import { Revealed } from '../../display/content/Revealed';
import { useRequest } from '../../state/requests';
import { Button } from '../../ui/Button';
import { Fold } from '../../ui/Fold';
import { RemovableRows } from '../../ui/Screen';
import { Callout } from '../../ui/Status';
import { change } from './change';

function FileText({ heading, text }: { heading: string; text: string }): ReactNode {
  return (
    <Fold heading={<span className="wrap-anywhere">{heading}</span>}>
      <p tabIndex={0} className="mt-1 max-h-60 overflow-y-auto whitespace-pre-wrap">
        <Revealed text={text} />
      </p>
    </Fold>
  );
}

/** A folder's CLAUDE.md or AGENTS.md. The project keeps a copy, so that a change to the file is never followed unseen. */
export function InstructionFiles({ project }: { project: Project }): ReactNode {
  const { id: projectId, folders, adopted = [], declined = [] } = project;
  const { value: found = [] } = useRequest('memory.instructionFiles', { projectId }, folders.join());
  const without = (path: string): InstructionFile[] => adopted.filter((one) => one.path !== path);
  const offered = found.filter(
    ({ path, text }) => !declined.includes(path) && !adopted.some((one) => one.text === text),
  );
  const rows = adopted.map(({ path, text }) => ({
    key: path,
    name: path,
    content: <FileText heading={`Also follows ${path}`} text={text} />,
    remove: () => change(project, { adopted: without(path) }),
  }));
  return (
    <>
      {rows.length > 0 && <RemovableRows rows={rows} />}
      {offered.map((file) => {
        const hasChanged = adopted.some(({ path }) => path === file.path);
        const actions = (
          <>
            <Button
              small
              className="bg-raised"
              onClick={() => change(project, { adopted: [...without(file.path), file] })}
            >
              Use as instructions
            </Button>
            {!hasChanged && (
              <Button
                small
                look="quiet"
                onClick={() => change(project, { declined: [...declined, file.path] })}
              >
                No thanks
              </Button>
            )}
          </>
        );
        return (
          <Callout key={file.path} tone="info" actions={actions}>
            <FileText
              heading={hasChanged ? `${file.path} has changed` : `Found ${file.path}`}
              text={file.text}
            />
          </Callout>
        );
      })}
    </>
  );
}
