import { ChevronLeft, ChevronRight } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useRef, useState } from 'react';
import type { FileContent, FileVersion } from '#shared/chat/files';
import { dragOut } from '../../chat/files/FileCard';
import { fileBeingWritten, showFile, useFiles } from '../../state/files';
import { useApp, useChatId } from '../../state/app';
import { act } from '../../state/bridge';
import { type Fetched, useRequest } from '../../state/requests';
import { Button, IconButton } from '../../ui/Button';
import { Directed } from '../../ui/Directed';
import { Callout, Placeholder, Spinner } from '../../ui/Status';
import { Changes } from './Changes';
import { FileMenu } from './FileMenu';
import { Quotable } from './Quotable';
import { isWebPage, Reading } from './Reading';

const Editor = lazy(() => import('./Editor'));

const TABS = ['Read', 'Changes', 'Edit'] as const;
type Tab = (typeof TABS)[number];

const BAR =
  'flex min-h-12 shrink-0 flex-wrap items-center gap-x-1 border-b py-1 pr-2 pl-4 text-sm select-none';

function useContent(version?: FileVersion): Fetched<FileContent> {
  const chatId = useChatId();
  return useRequest('files.read', version && { chatId, version: version.version });
}

function ChangesSince({ before, text }: { before: FileVersion; text: string }): ReactNode {
  const { value, loading, failure } = useContent(before);
  if (failure) return <Callout tone="error">{failure.message}</Callout>;
  if (loading) return <Placeholder loading>Loading…</Placeholder>;
  return <Changes name={before.name} before={value?.text ?? ''} after={text} />;
}

function Stepper({
  versions,
  shown: { name, number },
}: {
  versions: FileVersion[];
  shown: FileVersion;
}): ReactNode {
  const step = (to: number): void =>
    showFile(name, to < versions.length ? versions[to - 1]?.version : undefined);
  return (
    <span className="text-muted flex shrink-0 items-center tabular-nums">
      <IconButton
        label="Previous version"
        icon={ChevronLeft}
        disabled={number === 1}
        onClick={() => step(number - 1)}
      />
      {number} of {versions.length}
      <IconButton
        label="Next version"
        icon={ChevronRight}
        disabled={number === versions.length}
        onClick={() => step(number + 1)}
      />
    </span>
  );
}

function Versions({
  versions,
  latest,
  wanted,
  close,
}: {
  versions: FileVersion[];
  latest: FileVersion;
  wanted?: string;
  close: ReactNode;
}): ReactNode {
  const chatId = useChatId();
  const [chosenTab, setTab] = useState<Tab>('Read');
  const readTo = useRef(0);
  const [editFrom, setEditFrom] = useState(0);
  // The editor holds only the latest version, so asking for a particular one leaves it.
  if (chosenTab === 'Edit' && wanted !== undefined) setTab('Read');
  const shown = versions.find(({ version }) => version === wanted) ?? latest;
  const { name, version, number, isText } = shown;
  const { value: content, failure } = useContent(shown);
  const isLatest = number === versions.length;
  const before = versions[shown.revises - 1];
  const isOffered = {
    Read: true,
    Changes: before !== undefined && content?.text !== undefined,
    Edit: isText && isLatest,
  };
  const tab = isOffered[chosenTab] ? chosenTab : 'Read';
  const choose = (next: Tab): void => {
    if (next === 'Edit') showFile(name);
    setEditFrom(readTo.current);
    setTab(next);
  };
  const noteScroll = (share: number): void => void (readTo.current = share);
  const restore = (): void => {
    act('files.restore', { chatId, version });
    showFile(name);
  };
  return (
    <>
      <div className={BAR}>
        <h2
          draggable
          onDragStart={(event) => dragOut(event, chatId, version)}
          title={name}
          className="min-w-0 shrink truncate text-base font-semibold"
        >
          <Directed text={name} />
        </h2>
        {versions.length > 1 && tab !== 'Edit' && <Stepper versions={versions} shown={shown} />}
        <span className="ml-auto flex items-center gap-1">
          {TABS.filter((one) => isOffered[one]).map((one) => (
            <button
              key={one}
              type="button"
              aria-pressed={one === tab}
              onClick={() => choose(one)}
              className="text-muted hover:text-ink aria-pressed:text-ink rounded-md px-1.5 py-0.5 aria-pressed:font-medium"
            >
              {one}
            </button>
          ))}
          <FileMenu file={shown} />
          {close}
        </span>
      </div>
      {!isLatest && tab !== 'Edit' && (
        <p className="bg-side text-muted flex items-center justify-between gap-2 border-b py-1 pr-2 pl-4 text-sm">
          This is an earlier version.
          <Button small onClick={restore}>
            Restore it
          </Button>
        </p>
      )}
      {failure && (
        <div className="p-4">
          <Callout tone="error">{failure.message}</Callout>
        </div>
      )}
      {content && (
        <Suspense fallback={<Placeholder loading>Loading…</Placeholder>}>
          {tab === 'Edit' && (
            <Editor
              chatId={chatId}
              name={name}
              version={content.version}
              text={content.text ?? ''}
              startAt={editFrom}
            />
          )}
          {tab === 'Changes' && before && (
            <Quotable name={name} onScroll={noteScroll}>
              <ChangesSince before={before} text={content.text ?? ''} />
            </Quotable>
          )}
          {/* A web page stays behind the other tabs, so that it keeps running. */}
          {(tab === 'Read' || isWebPage(name)) && (
            <div className={tab === 'Read' ? 'contents' : 'hidden'}>
              <Quotable name={name} onScroll={noteScroll}>
                <Reading name={name} content={content} />
              </Quotable>
            </div>
          )}
        </Suspense>
      )}
    </>
  );
}

/** One of the chat's files, or the text that Claude is writing for it. */
export function FileView({
  name,
  version,
  close,
}: {
  name: string;
  version?: string;
  close: ReactNode;
}): ReactNode {
  const versions = useFiles()?.find((file) => file.name === name)?.versions;
  const written = useApp(fileBeingWritten);
  // An editor stays open while Claude writes, so that nothing typed is lost.
  const isEditing = Boolean(document.activeElement?.closest('[data-editor]'));
  const arriving = written?.name === name && version === undefined && !isEditing ? written.text : undefined;
  const isBusy = useApp(({ activities, chat }) => chat.id in activities);
  const latest = versions?.at(-1);
  if (versions && latest && arriving === undefined)
    return <Versions key={name} versions={versions} latest={latest} wanted={version} close={close} />;
  return (
    <>
      <div className={BAR}>
        <h2 className="min-w-0 flex-1 truncate text-base font-semibold">
          <Directed text={name || 'A new file'} />
        </h2>
        {isBusy && <Spinner />}
        {close}
      </div>
      <div
        tabIndex={0}
        aria-label="The text so far"
        role="group"
        className="flex min-h-0 flex-1 flex-col-reverse overflow-y-auto *:mb-auto"
      >
        {arriving === undefined ? (
          !isBusy && <Placeholder>This branch of the chat has no such file.</Placeholder>
        ) : (
          <Reading name={name} content={{ version: '', text: arriving }} isGrowing />
        )}
      </div>
    </>
  );
}
