import { type ReactNode, useState } from 'react';
import { LIMITS } from '#shared/base/limits';
import type { ChangedFile, ChangeSet, Selection } from '#shared/chat/changes';
import { truncate } from '#shared/text/format';
import { Difference } from '../../display/difference/Difference';
import { useBusy } from '../../state/app';
import { useRequest } from '../../state/requests';
import { Button } from '../../ui/Button';
import { Fold, Opener } from '../../ui/Fold';
import { Body } from '../../ui/Modal';
import { Callout, Placeholder } from '../../ui/Status';
import { Dialog } from './Dialog';
import { FileName } from './FileName';
import { LineTotals } from './LineTotals';
import { RestoreButton } from './RestoreButton';
import { useChanges } from './state';
import { aboutUncovered, splitPath } from './words';

const OPEN_AT_FIRST = 5;
const WHAT: Record<ChangedFile['what'], string> = {
  created: 'Created',
  edited: 'Edited',
  deleted: 'Deleted',
  moved: 'Moved',
};

function Toggle({ selection, name }: { selection: Selection; name: string }): ReactNode {
  const verb = selection.direction === 'undo' ? 'Undo' : 'Redo';
  return (
    <RestoreButton aria-label={`${verb} ${name}`} disabled={useBusy()} selection={selection}>
      {verb}
    </RestoreButton>
  );
}

interface ComparisonProps extends Pick<ChangedFile, 'path' | 'movedFrom'> {
  selection: Selection;
}

function Comparison({ path, movedFrom, selection }: ComparisonProps): ReactNode {
  const { chatId, callIds, direction } = selection;
  const revision = useChanges((state) => state.revision);
  const { value, failure } = useRequest(
    'changes.compare',
    { chatId, callIds, direction, path, movedFrom },
    revision,
  );
  if (failure) return <Callout tone="error">{failure.message}</Callout>;
  if (value === undefined) return <Placeholder loading>Comparing…</Placeholder>;
  if (value === null) return <Placeholder>It can’t be compared as text.</Placeholder>;
  return value.length > 0 ? <Difference lines={value} /> : <Placeholder>No text differs.</Placeholder>;
}

interface FileProps extends Pick<Selection, 'chatId' | 'callIds'> {
  file: ChangedFile;
  initiallyOpen: boolean;
}

function FileRow({ file, chatId, callIds, initiallyOpen }: FileProps): ReactNode {
  const { path, paths, movedFrom, what, undone, obstacle, isFolder } = file;
  const [open, setOpen] = useState(initiallyOpen);
  const selection: Selection = { chatId, callIds, paths, direction: undone ? 'redo' : 'undo' };
  const hasText = !isFolder && !obstacle && (!movedFrom || file.added + file.removed > 0);
  return (
    <li className="flex flex-col gap-1.5 py-2">
      <div className="flex min-h-7 items-center gap-2">
        {hasText ? (
          <Opener open={open} setOpen={setOpen} className="min-w-0 flex-1 gap-1">
            <FileName path={path} />
          </Opener>
        ) : (
          <div className="min-w-0 flex-1 pl-4.5">
            <FileName path={path} />
          </div>
        )}
        <LineTotals of={[file]} />
        <span className="text-muted shrink-0 text-sm">{undone ? 'Undone' : WHAT[what]}</span>
        {!obstacle && <Toggle selection={selection} name={splitPath(path).name} />}
      </div>
      {movedFrom && <p className="text-muted pl-4.5 text-sm wrap-anywhere">From {movedFrom}</p>}
      {obstacle && <p className="text-muted pl-4.5 text-sm">This can’t be undone. {obstacle}</p>}
      {hasText && open && <Comparison path={path} movedFrom={movedFrom} selection={selection} />}
    </li>
  );
}

function CallRow({ chatId, call }: { chatId: string; call: ChangeSet['calls'][number] }): ReactNode {
  const { id, title, paths, undone } = call;
  const [open, setOpen] = useState(false);
  const names = truncate([...new Set(paths.map((path) => splitPath(path).name))].join(', '), 100);
  const selection: Selection = { chatId, callIds: [id], direction: undone ? 'redo' : 'undo' };
  return (
    <li className="flex flex-col gap-1.5 py-1.5">
      <div className="flex items-center gap-2">
        <Opener open={open} setOpen={setOpen} className="min-w-0 flex-1 gap-1">
          <span className="truncate">
            {title} <span className="text-muted text-sm">{names}</span>
          </span>
        </Opener>
        <LineTotals of={[call]} />
        {undone && <span className="text-muted text-sm">Undone</span>}
        <Toggle name={`${title}: ${names}`} selection={selection} />
      </div>
      {open &&
        paths
          .slice(0, OPEN_AT_FIRST)
          .map((path) => <Comparison key={path} path={path} selection={selection} />)}
    </li>
  );
}

function Calls({ chatId, calls }: { chatId: string; calls: ChangeSet['calls'] }): ReactNode {
  return (
    <Fold heading={<span className="text-muted text-sm">One call at a time</span>}>
      <ol className="divide-y pl-4.5">
        {calls.map((call) => (
          <CallRow key={call.id} chatId={chatId} call={call} />
        ))}
      </ol>
    </Fold>
  );
}

const close = (): void => useChanges.setState({ review: undefined });

export function Review({ chatId, entryId }: { chatId: string; entryId: number }): ReactNode {
  const revision = useChanges((state) => state.revision);
  const { value, failure, loading } = useRequest('changes.ofReply', { chatId, entryId }, revision);
  const { files = [], calls = [], uncovered = [] } = value ?? {};
  const callIds = calls.map(({ id }) => id);
  const retry = (): void => useChanges.setState({ revision: revision + 1 });
  return (
    <Dialog label="Changed files" wide onClose={close}>
      <Body>
        {failure && (
          <Callout
            tone="error"
            actions={
              <Button small onClick={retry}>
                Retry
              </Button>
            }
          >
            {failure.message}
          </Callout>
        )}
        {files.length === 0 && !failure && (
          <Placeholder loading={loading}>{loading ? 'Loading…' : 'No changes are on record.'}</Placeholder>
        )}
        <ul className="divide-y">
          {files.map((file, index) => (
            <FileRow
              // A file is listed twice when only some of its changes are undone.
              key={`${file.path} ${files[index - 1]?.path === file.path}`}
              file={file}
              chatId={chatId}
              callIds={callIds}
              initiallyOpen={index < OPEN_AT_FIRST}
            />
          ))}
        </ul>
        {calls.length > 1 && <Calls chatId={chatId} calls={calls} />}
        <p className="text-muted text-sm">
          Only files and folders that a call named are listed. Copies are kept for {LIMITS.undoDays} days.{' '}
          {uncovered.length > 0 && aboutUncovered(uncovered)}
        </p>
      </Body>
    </Dialog>
  );
}
