import { FilePen, FilePlus, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Approval, FileOnDisk, Question } from '#shared/chat/questions';
import type { JsonObject } from '#shared/json/json';
import { useRequest } from '../../state/requests';
import { useWindowFocusCount } from '../../ui/input/use-window-focus-count';
import { Revealed } from '../content/Revealed';
import { Arguments } from './Arguments';
import { useDiskLooks } from './disk-looks';
import { Strangers } from './Strangers';

const ICONS = { new: FilePlus, text: FilePen, 'not compared': TriangleAlert };

function verdict(file: FileOnDisk, written: unknown): string {
  if (file.state === 'new') return 'New file: nothing is at this path on this computer.';
  if (file.state === 'not compared') return file.why;
  return file.text === written
    ? 'This file exists, and already holds exactly this text.'
    : 'This file exists. Below is how the new text differs from it.';
}

/** What is at the path that a waiting call names. `revision` changes when an edit may have changed that path. */
export function useFileOnDisk(id: string, revision = ''): FileOnDisk | undefined {
  // The person may have changed the file in another window.
  const returns = useWindowFocusCount();
  const { value, loading } = useRequest(
    'question.fileOnDisk',
    { id },
    `${returns} ${useDiskLooks()} ${revision}`,
  );
  return loading ? undefined : (value ?? undefined);
}

export function Verdict({ file, args }: { file?: FileOnDisk; args: JsonObject }): ReactNode {
  const said = file?.argument === undefined ? '' : verdict(file, args[file.argument]);
  if (!file || (!said && !file.leadsTo)) return null;
  const Icon = ICONS[file.state];
  return (
    <p className="flex gap-1.5 text-sm wrap-anywhere">
      <Icon className="text-tool mt-0.5" aria-hidden />
      <span>
        {said}
        {file.leadsTo && <Revealed text={` The path leads to ${file.leadsTo}`} />}
      </span>
    </p>
  );
}

/** The arguments of a call that waits for approval, with what it would overwrite. */
export function CallArguments({
  question: { id, chatId, body },
  offersJson,
}: {
  question: Question<Approval>;
  offersJson: boolean;
}): ReactNode {
  const file = useFileOnDisk(id);
  return (
    <div className="flex min-w-0 flex-col gap-1.5">
      <Strangers chatId={chatId} strangers={body.strangers} />
      <Verdict file={file} args={body.arguments} />
      <Arguments key={id} values={body.arguments} file={file} offersJson={offersJson} />
    </div>
  );
}
