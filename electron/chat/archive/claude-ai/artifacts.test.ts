import { expect, test } from 'vitest';
import { conversation, message } from '../../../../e2e/support/claude-export.ts';
import { conversationRecords } from './conversation';

const call = (name, input) => ({ type: 'tool_use', name, input });
const update = (old_str, new_str) => call('artifacts', { id: 'a', command: 'update', old_str, new_str });
const CREATE = call('artifacts', {
  id: 'a',
  command: 'create',
  title: 'Plan',
  type: 'text/markdown',
  content: 'Buy 3 pears',
});

/** The blocks of each reply, when each follows a question that follows the message numbered in `after`. */
async function imported(replies, after = []) {
  const messages = replies.flatMap((blocks, n) => [
    message(
      2 * n + 1,
      'human',
      'Go',
      after[n] ? { parent_message_uuid: message(after[n], 'assistant', '').uuid } : {},
    ),
    message(2 * n + 2, 'assistant', blocks),
  ]);
  const records = await Array.fromAsync(conversationRecords(conversation('Chat', messages)));
  return records.flatMap(({ body }) =>
    body?.kind === 'assistant' ? body.blocks.map(({ text, name }) => text?.trim() ?? name) : [],
  );
}

const plan = (text) => `Plan\n\n\`\`\`markdown\n${text}\n\`\`\``;

test('each reply shows the artifact as it left it, in its own branch', async () => {
  const replies = [[CREATE], [update('3', '$&4'), update('pears', 'figs')], [update('pears', 'plums')]];
  expect(await imported(replies, [0, 2, 2])).toEqual([
    plan('Buy 3 pears'),
    plan('Buy $&4 figs'),
    plan('Buy 3 plums'),
  ]);
});

test('a file that was made and then edited shows its final text', async () => {
  const path = '/mnt/user-data/outputs/sum.py';
  const blocks = [
    call('create_file', { path, file_text: 'a - b' }),
    call('str_replace', { path, old_str: '-', new_str: '+' }),
  ];
  expect(await imported([blocks])).toEqual(['sum.py\n\n```py\na + b\n```']);
});

test('an edit that failed, or whose text is not there, stays a call', async () => {
  const failure = { type: 'tool_result', name: 'artifacts', is_error: true, content: 'No.' };
  expect(await imported([[CREATE], [update('3', '4'), failure], [update('nuts', 'figs')]])).toEqual([
    plan('Buy 3 pears'),
    'claude_ai_artifacts',
    'claude_ai_artifacts',
  ]);
});

test('a file that a shell command has named says that it may differ', async () => {
  const path = '/home/claude/r.py';
  const made = [
    call('create_file', { path, file_text: 'a c' }),
    call('bash_tool', { command: 'sed -i s/a/b/ r.py' }),
  ];
  const texts = await imported([made, [call('str_replace', { path, old_str: 'c', new_str: 'd' })]]);
  expect(texts.at(-1)).toMatch(/shell command also used this file[^]*a d/);
});

test('an artifact also becomes a file, with a version for each reply that changed it', async () => {
  const messages = [
    message(1, 'human', 'Go'),
    message(2, 'assistant', [CREATE]),
    message(3, 'human', 'More'),
    message(4, 'assistant', [update('3', '4')]),
  ];
  const records = await Array.fromAsync(conversationRecords(conversation('Chat', messages)));
  expect(records.flatMap(({ body }) => (body?.kind === 'file' ? `${body.name} ${body.number}` : []))).toEqual(
    ['Plan.md 1', 'Plan.md 2'],
  );
});
