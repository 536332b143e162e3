import { Store } from '../../../electron/store/store';
import { callId } from '../../../shared/chat/calls';
import { markdown } from '../data.ts';
import { times, words } from './text.ts';

const MONTH_MS = 30.5 * 86_400_000;
const USAGE = { input: 900, output: 200, cacheRead: 0, cacheWrite: 0 };

const textPart = (text) => ({ kind: 'text', text, length: text.length });
const question = (attachments = []) => ({ kind: 'user', text: words(15), attachments });
const reply = (blocks, stopReason = 'end_turn') => ({ kind: 'assistant', model: '', blocks, stopReason });
const prose = (text = words(40)) => reply([{ type: 'text', text }]);

function attachment(n) {
  const text = words(200);
  return {
    id: crypto.randomUUID(),
    name: `notes-${n}.md`,
    source: { kind: 'upload' },
    parts: [textPart(text)],
    blocks: [{ type: 'text', text }],
    tokens: 400,
    fingerprint: String(n),
  };
}

function addCall(chatId, store, add, n) {
  const [input, text] = [{ query: words(4) }, words(60)];
  const blocks = [{ type: 'text', text }];
  const toolUseId = `toolu_${n}`;
  const entryId = add(
    reply([{ type: 'tool_use', id: toolUseId, name: 'mcp__lab__report', input }], 'tool_use'),
  );
  add({ kind: 'results', results: [{ toolUseId, isError: false, blocks }] });
  store.calls.save({
    id: callId(entryId, 0),
    chatId,
    entryId,
    origin: 'model',
    server: 'lab',
    tool: 'report',
    arguments: input,
    state: 'done',
    outcome: { isError: false, parts: [textPart(text)], blocks, tokens: 120, fullTokens: 120, warnings: [] },
  });
}

/** Gives the chat's id, its messages, its replies, and the replies that are in other branches. */
function addChat(store, title, messages, options) {
  const chat = { id: crypto.randomUUID(), questions: [], replies: [], aside: [] };
  const at = Date.now();
  let leaf = null;
  const add = (body) => (leaf = store.whole.add(chat.id, leaf, at, body));
  store.whole.create({ id: chat.id, title, updatedAt: at, pinned: false, options });
  for (let turn = 1; 2 * turn <= messages; turn++) {
    chat.questions.push(add(question(turn % 50 ? [] : [attachment(turn)])));
    if (turn % 25 === 0) chat.aside.push(store.whole.add(chat.id, leaf, at, prose()));
    if (turn % 10 === 0) addCall(chat.id, store, add, turn);
    chat.replies.push(add(prose(turn % 20 ? undefined : markdown(1))));
  }
  store.whole.moveLeaf(chat.id, null, leaf);
  return chat;
}

function addSpending(store, { months, providers }) {
  const uses = times(5 * providers, (n) => ({
    provider: `gateway${n % providers}`,
    model: `model-${n}`,
    requests: 100,
    ...USAGE,
  }));
  store.tallies.add(times(months, (n) => uses.map((use) => ({ at: Date.now() - n * MONTH_MS, use }))).flat());
  store.tallies.markReadAbove(0);
}

/** Fills the database. Summarising and deleting each use up a long chat, so each has its own. */
export function seedHistory(home, sizes) {
  const store = new Store(home);
  const projects = times(sizes.projects, (n) =>
    store.projects.create({ name: `Project ${n}`, instructions: words(500) }),
  );
  const history = { projects };
  store.whole.writing(() => {
    const short = times(sizes.chats, (n) => {
      const project =
        n < sizes.chatsInProject
          ? projects[0]
          : n % 4
            ? undefined
            : projects[1 + (n % (projects.length - 1))];
      return addChat(store, words(5), sizes.messages / sizes.chats, { project }).id;
    });
    history.short = short.slice(-50).filter((id) => !store.chats.get(id).options.project);
    for (const name of ['long', 'toSummarise', 'toDelete'])
      history[name] = addChat(store, `A long chat: ${name}`, sizes.longChat, {});
  });
  addSpending(store, sizes);
  store.remember('window').set('chat', history.long.id);
  store.close();
  return history;
}
