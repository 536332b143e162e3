import { FolderPlus } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import type { IndexStatus } from '#shared/chat/memory';
import { hasDocuments, type Project, searchedIn } from '#shared/chat/projects';
import { stringifyJson } from '#shared/json/exact-json';
import { count, formatNumber } from '#shared/text/format';
import { useApp } from '../../state/app';
import { act } from '../../state/bridge';
import { useRequest } from '../../state/requests';
import { Button } from '../../ui/Button';
import { Fold } from '../../ui/Fold';
import { pickPaths } from '../../ui/forms/pick-paths';
import { RemovableRows, Section } from '../../ui/Screen';
import { Spinner } from '../../ui/Status';
import { Switch } from '../../ui/Switch';
import { change } from './change';

function Unread({ status: { problems, problemCount } }: { status: IndexStatus }): ReactNode {
  return (
    <Fold heading={`${formatNumber(problemCount)} could not be read, or only in part`}>
      <ul className="mt-1 flex max-h-60 flex-col gap-1 overflow-y-auto pl-4.5 wrap-anywhere" tabIndex={0}>
        {problems.map(({ name, reason }, index) => (
          <li key={index}>
            <span className="text-ink">{name}</span> {reason}
          </li>
        ))}
        {problemCount > problems.length && <li>And {formatNumber(problemCount - problems.length)} more.</li>}
      </ul>
    </Fold>
  );
}

function IndexProgress({ project }: { project: Project }): ReactNode {
  const projectId = project.id;
  const revision = useApp((state) => state.indexRevision);
  const { value: status } = useRequest('memory.indexStatus', { projectId }, revision);
  const searched = stringifyJson(searchedIn(project));
  useEffect(() => {
    const refresh = (): void => act('memory.refreshIndex', { projectId });
    refresh();
    // The person may have been changing the files in another program.
    window.addEventListener('focus', refresh);
    return () => window.removeEventListener('focus', refresh);
  }, [projectId, searched]);
  if (!hasDocuments(project)) return null;
  const { files = 0, left = 0, isWorking = true } = status ?? {};
  return (
    <div role="group" aria-label="Index" className="text-muted flex flex-col gap-1 text-sm">
      <p className="flex items-center gap-2">
        {isWorking && <Spinner />}
        <span className="flex-1">
          {left > 0
            ? `Read ${formatNumber(files - left)} of ${count(files, 'file')}`
            : isWorking
              ? 'Looking for files…'
              : `${count(files, 'file')} in the index`}
        </span>
        <Button small look="quiet" onClick={() => act('memory.rebuildIndex', { projectId })}>
          Rebuild
        </Button>
      </p>
      {status && status.problemCount > 0 && <Unread status={status} />}
    </div>
  );
}

export function Folders({ project }: { project: Project }): ReactNode {
  const { folders } = project;
  const searched = searchedIn(project).folders;
  const rows = folders.map((path, index) => {
    const others = searched.filter((other) => other !== path);
    return {
      key: path,
      name: path,
      content: (
        <>
          <span className="min-w-0 flex-1">{path}</span>
          <span className="text-muted">Search</span>
          <Switch
            label={`Search ${path}`}
            on={searched.includes(path)}
            onChange={(on) => change(project, { searched: on ? [...others, path] : others })}
          />
        </>
      ),
      remove: () => change(project, { folders: folders.toSpliced(index, 1), searched: others }),
    };
  });
  const add = async (): Promise<void> => {
    const added = (await pickPaths('folder')).filter((path) => !folders.includes(path));
    change(project, { folders: [...folders, ...added], searched: [...searched, ...added] });
  };
  return (
    <Section
      title="Folders"
      hint="Type @ in this project’s chats to attach their files. The model can search those that are switched on."
    >
      <RemovableRows rows={rows} empty="None, so @ lists the folders in Settings." />
      <IndexProgress project={project} />
      <Button icon={FolderPlus} className="self-start" onClick={() => void add()}>
        Add folder
      </Button>
    </Section>
  );
}
