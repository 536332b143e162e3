import { formatBytes } from '#shared/text/format';
import { LIMITS } from '#shared/base/limits';
import { useApp } from '../../state/app';
import { act } from '../../state/bridge';
import { showFailure } from '../../state/ui';

/** Dropped and pasted files go to main as bytes, so that the page never gets to name a path. */
export async function upload(files: File[]): Promise<void> {
  const chatId = useApp.getState().chat.id;
  const refusals: string[] = [];
  for (const file of files) {
    if (file.size > LIMITS.attachmentBytes) {
      refusals.push(
        `${file.name} is ${formatBytes(file.size)}, and the limit for an attachment is ${formatBytes(LIMITS.attachmentBytes)}.`,
      );
      continue;
    }
    const bytes = await file.arrayBuffer().catch(() => undefined);
    if (bytes) act('draft.attachUpload', { chatId, name: file.name, bytes: new Uint8Array(bytes) });
    else
      refusals.push(
        `${file.name} could not be read. If it is a folder, add it in Settings to offer its files to @.`,
      );
  }
  if (refusals.length > 0) showFailure({ message: refusals.join(' '), remedies: [] });
}
