import { expect, test } from 'vitest';
import { promptOptions, search } from '../../chat/composer/options';
import { namedFirst } from './ranking';

const prompts = promptOptions([{ server: 'notebook', name: 'draft_note', title: 'Write it down' }], () => {});
const chats = [...Array(70).fill('draft_note'), 'Write it down', 'Draft'].map((label) => ({
  label,
  choose() {},
}));
const ranked = (query) => namedFirst(query, prompts, search(query, [...prompts, ...chats], 60), 60);

test.each(['draft_note', 'Draft note', '/draft_note', 'draft_n', 'write it down', 'notebook:draft_note'])(
  '%s finds the prompt first, and once, however many chats have its name',
  (query) => {
    expect(
      ranked(query)
        .map(({ group }) => group)
        .lastIndexOf('Prompts'),
    ).toBe(0);
  },
);

test('a chat’s whole title goes before a prompt that only begins with it', () => {
  expect(ranked('draft')[0].label).toBe('Draft');
});
