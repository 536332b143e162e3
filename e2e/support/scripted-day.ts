import { use } from '../model/double.ts';
import { cited, said, search } from '../model/web.ts';
import { tool } from './servers.ts';

const PAGE = { url: 'https://example.org/tides', title: 'Tides' };

export const DAY_TOOLS = Array.from({ length: 12 }, (_, n) =>
  tool(`tool_${n}`, { description: 'Looks something up in the harbour’s records. '.repeat(5) }),
);

export const DAY_PIN = 'The harbour opens at six, and closes at dusk. '.repeat(200);

const KINDS = [
  () => ['A plain answer.'],
  (turn) => [use('mcp__s0__tool_1', { turn }), use('mcp__s0__tool_2', { turn }), 'Found it.'],
  () => [
    {
      blocks: [
        ...search('tides', [PAGE]),
        ...Array.from({ length: 15 }, () => [said('Then'), cited('high water', PAGE)]).flat(),
      ],
    },
  ],
  (turn) => [
    { calls: Array.from({ length: 12 }, (_, n) => ({ name: `mcp__s0__tool_${n}`, input: { turn } })) },
    'All read.',
  ],
];

/** Thirty turns that go round three chats. The first two chats are meant to be in one project, which pins `DAY_PIN`. */
export const scriptedDay = () =>
  Array.from({ length: 30 }, (_, turn) => ({
    chat: turn % 3,
    text: `Question ${turn}`,
    steps: KINDS[turn % 4](turn),
  }));
