import type { HandlersOf } from '#shared/contract';
import { callsLeftBehind, callsOfReply } from '../../../chat/call-ranges';
import type { Basis } from '../../../core/basis';
import type { ChatPart } from '../../../core/chats';
import type { ToolPart } from '../../../core/tools';
import { summarise } from '../../../tools/changes/summary';

export function changeHandlers({ chat }: Basis, { undo }: ToolPart, _chats: ChatPart): HandlersOf<'changes'> {
  return {
    'changes.ofCalls': ({ chatId, callIds }) => summarise(undo.callsOf(chatId, callIds)),
    'changes.ofReply': ({ chatId, entryId }) => summarise(callsOfReply(chat(chatId), entryId)),
    'changes.leftBehind': ({ chatId, entryId }) => summarise(callsLeftBehind(chat(chatId), entryId)),
    'changes.compare': async ({ path, ...selection }) => (await undo.compare(selection, path)) ?? null,
    'changes.restore': ({ overwrite, ...selection }) => undo.restore(selection, overwrite),
  };
}
