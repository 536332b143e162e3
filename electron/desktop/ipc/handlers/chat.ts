import type { HandlersOf } from '#shared/contract';
import { exportChat } from '../../../chat/archive/export';
import { passagesFrom } from '../../../chat/passages';
import { replyText } from '../../../chat/reply-text';
import type { Basis } from '../../../core/basis';
import type { ChatPart } from '../../../core/chats';
import type { ContextPart } from '../../../core/context';
import type { ModelPart } from '../../../core/model';
import type { ToolPart } from '../../../core/tools';
import type { Mirror } from '../mirror';
import type { FileDialogs } from '../file-dialogs';

export function chatHandlers(
  { store, chat }: Basis,
  { models, providerEditor }: ModelPart,
  { drafts }: ContextPart,
  { consent, runner, tables }: ToolPart,
  { conversation }: ChatPart,
  mirror: Mirror,
  dialogs: FileDialogs,
): HandlersOf<'chat' | 'call'> {
  return {
    'chat.more': ({ chatId, side, entryId }) => mirror.more(chatId, side, entryId),
    'chat.passages': ({ chatId, from }) => passagesFrom(store, chatId, from),
    'chat.replyText': ({ chatId, entryId }) => replyText(store.entries.path(chatId), entryId),
    'chat.tableRows': ({ chatId, name }) => tables.rowsOf({ chatId }, name),
    'chat.copyRows': ({ chatId, sql }) => tables.copy({ chatId }, sql),
    'chat.saveRows': async ({ chatId, sql }) => {
      const path = await dialogs.pickTarget('table.csv');
      if (path) await tables.save({ chatId }, sql, path);
    },
    'chat.edit': ({ chatId, entryId, text }) => conversation.edit(chatId, entryId, text),
    'chat.regenerate': ({ chatId, entryId }) => conversation.regenerate(chatId, entryId),
    'chat.retry': ({ chatId }) => conversation.retry(chatId),
    'chat.send': async ({ chatId, text, acceptedLosses }) => {
      await drafts.uploaded;
      await conversation.send(chatId, text, acceptedLosses);
    },
    'chat.runPrompt': ({ chatId, keptText, acceptedLosses, ...prompt }) =>
      conversation.runPrompt(chatId, prompt, keptText, acceptedLosses),
    'chat.runTool': ({ chatId, server, tool, arguments: args }) =>
      conversation.runTool(chatId, server, tool, args),
    'chat.discardRun': ({ id }) => conversation.returnedRuns.discard(id),
    'chat.resume': ({ chatId }) => conversation.resume(chatId),
    'chat.compact': ({ chatId, instructions }) => conversation.compact(chatId, instructions),
    'chat.withdrawQueued': ({ chatId }) => conversation.jobs.withdrawQueued(chatId),
    'chat.stop': ({ chatId }) => conversation.jobs.stop(chatId),
    'chat.setModel': ({ chatId, provider = chat(chatId).scope.model.provider, model }) => {
      const isListed = models.list(provider).models.some(({ id }) => id === model);
      if (!isListed) providerEditor.addModel(provider, model);
      store.chats.setOptions(chatId, { provider, model });
    },
    'chat.setEffort': ({ chatId, effort }) => store.chats.setOptions(chatId, { effort }),
    'chat.setMode': ({ chatId, mode }) => consent.setMode(chatId, mode),
    'chat.setWebSearch': ({ chatId, on }) => store.chats.setOptions(chatId, { webSearch: on }),
    'chat.switchTool': ({ chatId, server, tool, on }) => chat(chatId).switchTool(server, tool, on),
    'chat.switchFeature': ({ chatId, feature, on }) => chat(chatId).switchFeature(feature, on),
    'chat.endAllowance': ({ chatId, id }) => consent.allowances.end(chatId, id),
    'chat.export': ({ chatId, format }) => {
      const name = `${store.chats.get(chatId).title.replace(/[/\\]/g, ' ') || 'Chat'}.${format}`;
      return dialogs.save(name, () => exportChat(store, chatId, format));
    },
    'call.children': ({ chatId, callId, from, only }) =>
      only?.flatMap((id) => store.calls.get(chatId, id) ?? []) ?? store.calls.childPage(chatId, callId, from),
    'call.cancel': ({ callId }) => runner.cancel(callId),
  };
}
