import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { writeFileSync } from 'atomically';
import { app, type BrowserWindow, shell } from 'electron';
import { Problem } from '#shared/base/failure';
import { extensionOf, mayOpenOutside } from '#shared/chat/files';
import type { HandlersOf } from '#shared/contract';
import { finishDraft, restoreVersion } from '../../../chat/files/editing';
import type { Core } from '../../../core';
import { sha256 } from '../../../base/hash';
import type { Versions } from '../../../store/versions';
import { type FileDialogs, safeName } from '../file-dialogs';

type Needs = Pick<Core, 'basis' | 'context'> & { dialogs: FileDialogs; window: BrowserWindow };

export function fileHandlers({
  basis: { store },
  context: { drafts },
  dialogs,
  window,
}: Needs): HandlersOf<'files'> {
  const versionsOf = (chatId: string): Versions => store.filesOf(chatId).versions;

  /** A copy for another program. It goes when the chat does, so it is read-only: an edit must be saved elsewhere. */
  const copyOut = (chatId: string, version: string): string => {
    const versions = versionsOf(chatId);
    const file = versions.get(version);
    const bytes = versions.bytes(file);
    const hash = sha256(bytes);
    const path = join(
      dirname(store.blobs.path(`${chatId}/${hash}`)),
      `copy-${hash.slice(0, 16)}`,
      safeName(file.name),
    );
    if (!existsSync(path)) writeFileSync(path, bytes, { mode: 0o400, fsync: false });
    return path;
  };

  return {
    'files.list': ({ chatId }) =>
      [...versionsOf(chatId).all].map(([name, all]) => ({
        name,
        versions: all.map(({ entryId, content, original, tables, ...version }) => version),
      })),
    'files.read': ({ chatId, version }) => {
      const versions = versionsOf(chatId);
      const file = versions.get(version);
      return {
        version,
        text: versions.text(file),
        binary: file.content.kind === 'text' ? undefined : file.content,
      };
    },
    'files.bytes': ({ chatId, version }) => versionsOf(chatId).bytes(versionsOf(chatId).get(version)),
    'files.edit': (draft) => finishDraft(store, draft),
    'files.saveDraft': (draft) => store.unsent.saveFileDraft(draft),
    'files.restore': ({ chatId, version }) => restoreVersion(versionsOf(chatId), version),
    'files.save': ({ chatId, version }) => {
      const versions = versionsOf(chatId);
      const file = versions.get(version);
      return dialogs.save(extensionOf(file.name) || !file.isText ? file.name : `${file.name}.md`, () =>
        Promise.resolve(versions.bytes(file)),
      );
    },
    'files.open': async ({ chatId, version }) => {
      const path = copyOut(chatId, version);
      if (!mayOpenOutside(path))
        throw new Problem('Trefoil opens only documents and pictures. Save this file instead.');
      const failure = await shell.openPath(path);
      if (failure) throw new Problem(`It could not be opened. ${failure}`);
    },
    'files.drag': async ({ chatId, version }) => {
      const file = copyOut(chatId, version);
      window.webContents.startDrag({ file, icon: await app.getFileIcon(file) });
    },
    'files.attach': async ({ chatId, from, name }) => {
      const versions = versionsOf(from);
      const file = versions.latest(name);
      if (!file) throw new Problem(`${name} is in another branch of its chat. Switch to that branch first.`);
      // A chart in it may name a table, which has to come along.
      const text = versions.text(file) ?? '';
      for (const table of store
        .filesOf(from)
        .tables()
        .filter((one) => text.includes(one.name)))
        store
          .filesOf(chatId)
          .addTable({ ...table, blob: await store.blobs.put(chatId, store.blobs.read(table.blob)) });
      return drafts.upload(chatId, name, versions.bytes(file));
    },
  };
}
