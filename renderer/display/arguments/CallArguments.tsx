import { FilePen, FilePlus, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Approval, FileOnDisk, Question } from '#shared/chat/questions';
import { Revealed } from '../content/Revealed';
import { useRequest } from '../../state/requests';
import { useWindowFocusCount } from '../../ui/input/use-window-focus-count';
import { Arguments } from './Arguments';

const ICONS = { new: FilePlus, text: FilePen, 'not compared': TriangleAlert };

function verdict(file: FileOnDisk, written: unknown): string {
  if (file.state === 'new') return 'New file: nothing is at this path on this computer.';
  if (file.state === 'not compared') return file.why;
  return file.text === written
    ? 'This file exists, and already holds exactly this text.'
    : 'This file exists. Below is how the new text differs from it.';
}

/** The arguments of a call that waits for approval, with what it would overwrite. */
export function CallArguments({ question: { id, body } }: { question: Question<Approval> }): ReactNode {
  // The person may have changed the file in another window.
  const returns = useWindowFocusCount();
  const { value, loading } = useRequest('question.fileOnDisk', { id }, returns);
  const file = loading ? undefined : (value ?? undefined);
  const Icon = file && ICONS[file.state];
  return (
    <div className="flex min-w-0 flex-col gap-1.5">
      {file && Icon && (
        <p className="flex gap-1.5 text-sm wrap-anywhere">
          <Icon className="text-tool mt-0.5" aria-hidden />
          <span>
            {verdict(file, body.arguments[file.argument])}
            {file.leadsTo && <Revealed text={` The path leads to ${file.leadsTo}`} />}
          </span>
        </p>
      )}
      <Arguments key={id} values={body.arguments} file={file} />
    </div>
  );
}
