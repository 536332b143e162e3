import { use } from '../model/double.ts';
import { tool } from '../support/servers.ts';
import { seed } from './data.ts';
import { median } from './rig.ts';
import { under } from './rows.ts';

const CALLS = 30;

export async function tools(rig) {
  const [long] = await seed(rig.home, [5_000, 2]);
  rig.configure([{ tools: [tool('quick'), tool('large', { does: { bytes: 10e6 } })] }]);
  const page = await rig.open();
  const gap = async () => {
    await rig.turn(...Array.from({ length: CALLS }, (_, n) => use('mcp__s0__quick', { n })));
    return median(rig.model.gaps.slice(-CALLS));
  };
  const inShortChat = await gap();
  const blocked = await rig.longestBlock(() => rig.turn(use('mcp__s0__large')));
  await rig.request('chats.open', { chatId: long });
  await page.getByText('End of chat 0.').waitFor();
  return [
    under('tool call to next request', inShortChat, 25),
    under('the same in a chat of 5,000 messages', await gap(), 100),
    under('main blocked by a 10 MB result', blocked, 250),
  ];
}
