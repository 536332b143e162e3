import { jsonTokens } from '../../electron/content/tokens';
import { resultsIn, run, use } from '../model/double.ts';
import { answering, textResult, tool } from '../support/servers.ts';
import { median, repeat } from './rig.ts';
import { row, under } from './rows.ts';

const RECORDS = Array.from({ length: 20_000 }, (_, id) => ({
  id,
  customer: `Customer ${id % 997}`,
  amount: ((id * 7_919) % 100_003) / 100,
  status: id % 100 === 0 ? 'overdue' : 'paid',
}));
const OVERDUE = RECORDS.filter(({ status }) => status === 'overdue');

const FILING = `const { data } = await tools.mcp__s2__invoices();
const overdue = data.filter((one) => one.status === 'overdue');
await Promise.all(overdue.map(({ id, customer, amount }) => tools.mcp__s1__file({ id, customer, amount })));
console.log(overdue.length, 'filed');`;

const loop = (calls) => run(`for (let n = 0; n < ${calls}; n++) await tools.mcp__s0__quick({ n })`);

/** How many requests a turn takes, and how much the last one holds beyond the first. */
async function costOf(rig, ending, ...steps) {
  await rig.request('chats.new');
  rig.model.requests.length = 0;
  await rig.send('File the overdue invoices', ...steps, ending);
  await rig.page.getByText(ending).first().waitFor();
  const { requests } = rig.model;
  const tokens = jsonTokens(requests.at(-1).messages) - jsonTokens(requests[0].messages);
  return { requests: requests.length, tokens };
}

export async function scripts(rig) {
  const invoices = answering('invoices', textResult(JSON.stringify(RECORDS)));
  rig.configure([{ tools: [tool('quick')] }, { tools: [tool('file')] }, { tools: [invoices] }], {
    permissions: { defaultMode: 'bypassPermissions' },
    writeTitles: false,
  });
  await rig.open();
  const timeOf = async (step) => {
    await rig.turn(step);
    return rig.model.gaps.at(-1);
  };
  const empty = median(await repeat(9, () => timeOf(run(''))));
  const perCall = (await timeOf(loop(1_000))) / 1_000;
  let many;
  const blocked = await rig.longestBlock(
    async () =>
      (many = await timeOf(
        run('await Promise.all(Array.from({ length: 10_000 }, (_, n) => tools.mcp__s0__quick({ n })))'),
      )),
  );

  const scripted = await costOf(rig, 'Filed by script.', run(FILING));
  if (!resultsIn(rig.model.last)[0].text.includes('200 ran'))
    throw new Error('The script did not file them all.');
  const query = (request) =>
    use('trefoil_query', {
      sql: `SELECT id, customer, amount FROM ${/rows_[\da-f]{8}/.exec(JSON.stringify(request))[0]} WHERE status = 'overdue'`,
    });
  const calls = OVERDUE.map(({ id, customer, amount }) => ({
    name: 'mcp__s1__file',
    input: { id, customer, amount },
  }));
  const direct = await costOf(rig, 'Filed directly.', use('mcp__s2__invoices'), query, { calls });
  return [
    under('an empty script, from call to next request', empty, 200),
    under('each of 1,000 calls in a loop', perCall, 5),
    row('10,000 calls at once', `${(many / 1_000).toFixed(1)} s`),
    under('main blocked meanwhile', blocked, 100),
    row(
      'filing 200 of 20,000 records',
      `${scripted.requests} requests, ${scripted.tokens} tokens`,
      '2 and 1500',
      scripted.requests === 2 && scripted.tokens < 1_500,
    ),
    row('the same without a script', `${direct.requests} requests, ${direct.tokens} tokens`),
  ];
}
