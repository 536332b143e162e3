import { Problem } from '#shared/base/failure';
import { isOpen } from '#shared/chat/calls';
import type { HandlersOf } from '#shared/contract';
import type { Basis } from '../../../core/basis';
import type { FileDialogs } from '../file-dialogs';

export function activityHandlers({ store }: Basis, dialogs: FileDialogs): HandlersOf<'activity'> {
  return {
    'activity.list': ({ filter, after }) => store.activity.page(filter, after),
    'activity.arguments': ({ chatId, callId }) => {
      const call = store.calls.get(chatId, callId);
      if (!call) throw new Problem('That call is no longer on record.');
      return call.arguments;
    },
    'activity.eraseArguments': ({ chatId, callId }) => {
      const call = store.calls.get(chatId, callId);
      if (!call || isOpen(call) || store.chats.has(chatId))
        throw new Problem('Only a finished call from the Servers screen can lose its values.');
      store.calls.save({ ...call, arguments: {} });
    },
    'activity.save': async ({ filter }) => {
      const path = await dialogs.pickTarget('activity.csv');
      if (!path) return;
      const { saveActivity } = await import('../../../store/activity/csv');
      await saveActivity(store.activity, filter, path);
    },
  };
}
