import { Problem } from '#shared/base/failure';
import { type Call, isOpen } from '#shared/chat/calls';
import { isBlank } from '#shared/text/format';
import type { AssistantMessage } from '../store/entries/entry';
import { saveIfPossible } from '../store/sqlite/faults';
import type { Store } from '../store/store';
import { NO_CHILDREN, withChild } from '../tools/children/summary';
import { leftOpen } from '../tools/endings';
import { notice } from './chat';
import { finishDraft } from './files/editing';

/** Keeps the text of a reply that could not be committed whole. */
export function appendInterrupted(store: Store, chatId: string, text: string): void {
  if (isBlank(text)) return;
  const { provider, model = '' } = store.chats.get(chatId).options;
  const blocks: AssistantMessage['blocks'] = [{ type: 'text', text: text.toWellFormed() }];
  store.entries.append(chatId, { kind: 'assistant', provider, model, blocks, stopReason: 'interrupted' });
}

/** Ends the turn that an exit left open in this chat, if there is one. No turn may be running in it. */
export function endInterruptedTurn(store: Store, chatId: string): void {
  const stream = store.unsent.streams().find((one) => one.chatId === chatId);
  if (!stream) return;
  store.transaction(() => {
    appendInterrupted(store, chatId, stream.text);
    store.entries.append(chatId, notice('Trefoil closed before the reply had finished.', 'continue'));
    store.unsent.clearStream(chatId);
  });
}

const ended = (call: Call): Call =>
  isOpen(call) ? { ...call, ...leftOpen(call), progress: undefined } : call;

/** A script's summary is only saved now and then, and never counts its open calls. */
function endCall({ calls }: Store, call: Call): void {
  const own = calls.childrenOf(call).map(ended);
  calls.save({
    ...ended(call),
    children: own.length > 0 ? own.reduce(withChild, NO_CHILDREN) : call.children,
  });
}

/** One that cannot be saved now, as when its version is in another branch, stays for a later launch. */
function finishFileDrafts(store: Store): void {
  for (const draft of store.unsent.fileDrafts()) {
    try {
      saveIfPossible(() => finishDraft(store, draft));
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
    }
  }
}

/**
 * At launch: ends the calls, turns and edits that the last exit left open. Nothing is run again. A full disk
 * must not keep the app from opening, so what cannot be done now is left to the chat's next job.
 */
export function recoverFromExit(store: Store): void {
  store.purgeDeleted();
  for (const call of store.calls.unfinished()) saveIfPossible(() => endCall(store, call));
  finishFileDrafts(store);
  for (const { chatId } of store.unsent.streams()) saveIfPossible(() => endInterruptedTurn(store, chatId));
}
