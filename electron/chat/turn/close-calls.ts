import { type Call, callId, isOpen } from '#shared/chat/calls';
import type { Block } from '#shared/content/content';
import { stringifyJson } from '#shared/json/exact-json';
import { truncate } from '#shared/text/format';
import { describeEffects } from '../../tools/children/effects';
import { leftOpen, MAY_HAVE_RUN } from '../../tools/endings';
import { textOutcome } from '../../tools/outcome';
import { borrowingsOf } from '../memory/withholding';
import type { Chat } from '../chat';
import { lastMessage } from '../request/history';
import { toolUsesOf } from './record';

const EDITED_ARGUMENT_CHARS = 4_000;

/** What the person did as they allowed the call. */
function prefaceOf({ edited, note, arguments: args }: Call): Block[] {
  const json = truncate(stringifyJson(args), EDITED_ARGUMENT_CHARS);
  const sentences = [
    edited && `[The user edited the arguments before allowing the call. It ran with: ${json}]`,
    note && `[The user allowed this call, and said: ${note.toWellFormed()}]`,
  ];
  return sentences.flatMap((text) => (text ? [{ type: 'text', text }] : []));
}

function effectsOf({ id, store }: Chat, call: Call): Block[] {
  const text = describeEffects(call, store.calls.effectsOf(id, call.id));
  return text ? [{ type: 'text', text }] : [];
}

/** Gives each of the last reply's calls its one result, if they have none yet. The API refuses a chat without them. */
export function closeCalls(chat: Chat): void {
  const { store } = chat;
  const last = lastMessage(chat.path);
  const uses = last?.kind === 'assistant' ? toolUsesOf(last) : [];
  if (!last || uses.length === 0) return;
  store.transaction(() => {
    const loaded: string[] = [];
    const results = uses.map(({ id }, position) => {
      let call = store.calls.get(chat.id, callId(last.id, position));
      if (call && isOpen(call)) call = store.calls.save({ ...call, ...leftOpen(call), progress: undefined });
      const outcome =
        call?.outcome ?? textOutcome(`The result of this call was not recorded. ${MAY_HAVE_RUN}`, true);
      const { isError, blocks, tables, skill } = outcome;
      loaded.push(...(outcome.loaded ?? []));
      const told = call ? [...prefaceOf(call), ...blocks, ...effectsOf(chat, call)] : blocks;
      return { toolUseId: id, isError, tables, skill, borrowings: borrowingsOf(outcome), blocks: told };
    });
    chat.append({ kind: 'results', results, ...(loaded.length > 0 && { loaded }) });
  });
}
