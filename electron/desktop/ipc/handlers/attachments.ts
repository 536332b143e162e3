import { Problem } from '#shared/base/failure';
import type { HandlersOf } from '#shared/contract';
import { previewEncodings } from '../../../content/encodings';
import type { Basis } from '../../../core/basis';
import type { ContextPart } from '../../../core/context';
import type { FileDialogs } from '../file-dialogs';

export function attachmentHandlers(
  { store, scopeOf, scopeIn }: Basis,
  { drafts, reader, localFiles, suggester, live }: ContextPart,
  dialogs: FileDialogs,
): HandlersOf<'draft' | 'attachment' | 'resources' | 'blob' | 'file'> {
  return {
    'draft.save': ({ chatId, text }) => drafts.saveText(chatId, text),
    'draft.attachResource': ({ chatId, server, uri }) =>
      drafts.attach(chatId, { kind: 'resource', server, uri }),
    'draft.attachFile': async ({ chatId, path }) => {
      if (!(await localFiles.offers(scopeOf(chatId).folders, path)))
        throw new Problem('That file is not in one of your folders.');
      drafts.attach(chatId, { kind: 'file', path });
    },
    'draft.attachUpload': ({ chatId, name, bytes }) => drafts.upload(chatId, name, bytes),
    'draft.attachResult': ({ chatId, callId }) => {
      const { outcome, server = '', tool = '' } = store.calls.get(chatId, callId) ?? {};
      if (!outcome?.raw) throw new Problem('That call has no result to attach.');
      drafts.attach(chatId, { kind: 'result', server, callId }, { name: tool });
    },
    'draft.pickFiles': async ({ chatId }) => {
      for (const path of await dialogs.pickFiles(['multiSelections']))
        drafts.attach(chatId, { kind: 'file', path });
    },
    'draft.read': ({ chatId, chipId, choices }) => drafts.read(chatId, chipId, choices),
    'draft.remove': ({ chatId, chipId }) => drafts.remove(chatId, chipId),
    'attachment.parts': ({ chatId, attachmentId }) => drafts.partsOf(chatId, attachmentId),
    'attachment.difference': ({ chatId, attachmentId }) => live.difference(chatId, attachmentId),
    'resources.suggest': ({ projectId, ...search }) => suggester.suggest(scopeIn(projectId), search),
    'resources.preview': ({ chatId, server, uri }) => reader.resource(chatId, server, uri, { quiet: true }),
    'resources.save': async ({ chatId, server, uri }) => {
      for (const part of (await reader.resource(chatId, server, uri)).parts)
        await dialogs.savePart(part, uri);
    },
    'file.save': ({ name, content }) => dialogs.save(name, () => Promise.resolve(content)),
    'blob.text': ({ blob }) => store.blobs.text(blob),
    'blob.encodings': ({ blob }) => previewEncodings(store.blobs.read(blob)),
    'blob.save': ({ blob, name, mimeType }) => dialogs.saveBlob(blob, name, mimeType),
  };
}
