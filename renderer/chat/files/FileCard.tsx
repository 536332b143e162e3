import type { DragEvent, ReactNode } from 'react';
import { extensionOf, type FileVersion } from '#shared/chat/files';
import { count, formatBytes } from '#shared/text/format';
import { useChatId } from '../../state/app';
import { act } from '../../state/bridge';
import { showFile } from '../../state/files';
import { Directed } from '../../ui/Directed';

type Shown = Pick<FileVersion, 'name' | 'version' | 'number' | 'size'>;

/** Hands the drag to the system, which carries a real file. */
export function dragOut(event: DragEvent, chatId: string, version: string): void {
  event.preventDefault();
  act('files.drag', { chatId, version });
}

/** Where a file was made or changed. */
export function FileCard({
  file: { name, version, number, size },
  isYours,
}: {
  file: Shown;
  isYours?: boolean;
}): ReactNode {
  const chatId = useChatId();
  return (
    <button
      type="button"
      draggable
      onClick={() => showFile(name, version)}
      onDragStart={(event) => dragOut(event, chatId, version)}
      className={`hover:bg-sunken my-1 flex w-80 max-w-full items-center gap-3 rounded-xl border p-2 text-left ${isYours ? 'ml-auto' : ''}`}
    >
      <span
        aria-hidden
        className="bg-sunken text-resource grid size-9 shrink-0 place-items-center rounded-lg text-[0.625rem] font-semibold uppercase"
      >
        {extensionOf(name).slice(-4) || 'md'}
      </span>
      <span className="flex min-w-0 flex-col">
        <Directed text={name} className="truncate text-left" />
        <span className="text-muted text-sm">
          Version {number} · {isYours ? 'by you' : formatBytes(size)}
        </span>
      </span>
    </button>
  );
}

const MOST_CARDS = 5;

/** A script may write hundreds. The title bar lists them all. */
export function FileCards({ files }: { files: Shown[] }): ReactNode {
  return (
    <>
      {files.slice(-MOST_CARDS).map((file) => (
        <FileCard key={file.version} file={file} />
      ))}
      {files.length > MOST_CARDS && (
        <p className="text-muted text-sm">
          And {count(files.length - MOST_CARDS, 'more file')}, in the list at the top.
        </p>
      )}
    </>
  );
}
