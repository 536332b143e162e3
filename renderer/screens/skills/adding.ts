import { messageOf } from '#shared/base/failure';
import { LIMITS } from '#shared/base/limits';
import type { SkillProposal } from '#shared/chat/skills';
import type { Response } from '#shared/contract';
import { formatBytes, formatNumber } from '#shared/text/format';
import { request } from '../../state/bridge';
import { openOverlay, showFailure } from '../../state/ui';

export function review(response: Response<SkillProposal | null>): void {
  if (!response.ok) showFailure(response.failure);
  else if (response.value) openOverlay({ kind: 'review-skills', proposal: response.value });
}

async function* filesUnder(handle: FileSystemEntry): AsyncGenerator<[path: string, file: File]> {
  if (handle.isFile) {
    yield [
      handle.fullPath.slice(1),
      await new Promise((resolve, reject) => (handle as FileSystemFileEntry).file(resolve, reject)),
    ];
    return;
  }
  const reader = (handle as FileSystemDirectoryEntry).createReader();
  const next = (): Promise<FileSystemEntry[]> =>
    new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let entries = await next(); entries.length > 0; entries = await next())
    for (const entry of entries) if (!/^\.|^node_modules$/.test(entry.name)) yield* filesUnder(entry);
}

/** What was dropped goes to main as bytes, so that the page never gets to name a path. */
async function propose(name: string, dropped: (FileSystemEntry | File)[]): Promise<void> {
  const files: { path: string; bytes: Uint8Array<ArrayBuffer> }[] = [];
  let size = 0;
  for (const one of dropped)
    for await (const [path, file] of one instanceof File ? [[one.name, one] as const] : filesUnder(one)) {
      if ((size += file.size) > LIMITS.addedSkillBytes || files.length === LIMITS.addedSkillFiles)
        throw new Error(
          `It is over the limit of ${formatNumber(LIMITS.addedSkillFiles)} files or ${formatBytes(LIMITS.addedSkillBytes)}.`,
        );
      files.push({ path, bytes: new Uint8Array(await file.arrayBuffer()) });
    }
  review(await request('skills.proposeDropped', { name, files }));
}

/** Opens the review for dropped folders, or for one zip. */
export function takeSkills(dropped: (FileSystemEntry | File)[]): void {
  const name = dropped[0]?.name ?? '';
  const isSeveralZips = dropped.length > 1 && dropped.some((one) => /\.(zip|skill)$/i.test(one.name));
  if (isSeveralZips) return showFailure({ message: 'Drop one zip at a time.', remedies: [] });
  propose(name, dropped).catch((error: unknown) =>
    showFailure({ message: `${name} could not be added. ${messageOf(error)}`, remedies: [] }),
  );
}
