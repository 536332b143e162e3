import { type Call, type ChildSummary, ranWithStrangers } from '#shared/chat/calls';

const MOST_NOTABLE = 3;

export const NO_CHILDREN: ChildSummary = { tallies: [], files: [], unbegun: 0, changing: 0, notable: [] };

/** The summary, with one more call that has ended. */
export function withChild(
  { tallies, files, unbegun, changing, notable }: ChildSummary,
  call: Call,
): ChildSummary {
  const { id, server, tool, title, labels, state, outcome, changes } = call;
  const before = tallies.find((one) => one.server === server && one.tool === tool);
  const ended = { ...before?.ended, [state]: (before?.ended[state] ?? 0) + 1 };
  const tally = { server, tool, title, labels: labels ?? before?.labels, ended };
  const file = outcome?.file;
  const isNotable = ranWithStrangers(call) || outcome?.barriers !== undefined;
  return {
    tallies: before ? tallies.map((one) => (one === before ? tally : one)) : [...tallies, tally],
    files: file ? [...files.filter(({ name }) => name !== file.name), file] : files,
    unbegun,
    changing: changing + (changes ? 1 : 0),
    notable: isNotable ? [...notable, id].slice(0, MOST_NOTABLE) : notable,
  };
}
