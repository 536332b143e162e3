import { Problem } from '#shared/base/failure';
import type { HandlersOf } from '#shared/contract';
import { callsLeftBehind, callsOfReply } from '../../../chat/call-ranges';
import type { Basis } from '../../../core/basis';
import type { ChatPart } from '../../../core/chats';
import type { ToolPart } from '../../../core/tools';
import { summarise } from '../../../tools/changes/summary';

export function changeHandlers(
  { chat }: Basis,
  { undo }: ToolPart,
  { conversation }: ChatPart,
): HandlersOf<'changes'> {
  return {
    'changes.ofCalls': ({ chatId, callIds }) => summarise(undo.callsOf(chatId, callIds)),
    'changes.ofReply': ({ chatId, entryId }) => summarise(callsOfReply(chat(chatId), entryId)),
    'changes.leftBehind': ({ chatId, entryId }) => summarise(callsLeftBehind(chat(chatId), entryId)),
    'changes.compare': async ({ path, movedFrom, ...selection }) =>
      (await undo.compare(selection, path, movedFrom)) ?? null,
    'changes.restore': ({ settlement, ...selection }) => {
      // The chat's next call could be working on the same files.
      if (conversation.jobs.isBusy(selection.chatId))
        throw new Problem('That chat is still working. Wait for its reply to end, or stop it.');
      return undo.restore(selection, settlement);
    },
  };
}
