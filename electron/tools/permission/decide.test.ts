import { expect, test } from 'vitest';
import { decide } from './decide';

const LABELS = {
  none: {},
  readOnly: { readOnly: true },
  writes: { readOnly: false },
  safe: { destructive: false },
  destructive: { destructive: true },
  contradictory: { readOnly: true, destructive: true },
};

/** The labels that each mode runs without asking: from any server, and from a trusted one. */
const RUNS = {
  default: [[], []],
  acceptEdits: [[], ['readOnly', 'safe']],
  auto: Array(2).fill(['readOnly', 'safe']),
  bypassPermissions: Array(2).fill(Object.keys(LABELS)),
  dontAsk: [[], []],
};

/** Each line of the table, with what it gives in the modes that ask and in the one that does not. */
const LINES = [
  ['denyRule', 'deny by rule', 'deny by rule'],
  ['requiresInteraction', 'ask every time', 'deny by mode'],
  ['askRule', 'ask every time', 'deny by mode'],
  ['doubt', 'ask every time', 'deny by mode'],
  ['allowRule', 'run by rule', 'run by rule'],
  ['allowedForChat', 'run by chat', 'run by chat'],
];

const describe = ({ verdict, approver, everyTime }) =>
  approver ? `${verdict} by ${approver.by}` : everyTime ? 'ask every time' : 'ask';

test.each(Object.keys(RUNS).flatMap((mode) => Object.keys(LABELS).map((label) => [mode, label])))(
  '%s, a tool labelled %s, under every combination of the rest',
  (mode, label) => {
    for (let combination = 0; combination < 2 ** (LINES.length + 1); combination++) {
      const applying = LINES.filter((_, bit) => combination & (2 << bit));
      const trusted = Boolean(combination & 1);
      const facts = Object.fromEntries(
        applying.map(([fact]) => [fact, fact.endsWith('Rule') ? 'mcp__s' : true]),
      );
      const byMode = RUNS[mode][Number(trusted)].includes(label)
        ? ['', 'run by mode']
        : ['', 'ask', 'deny by mode'];
      const expected = (applying[0] ?? byMode)[mode === 'dontAsk' ? 2 : 1];
      expect(
        describe(decide({ ...facts, mode, trusted, labels: LABELS[label] })),
        JSON.stringify({ ...facts, trusted }),
      ).toBe(expected);
    }
  },
);
