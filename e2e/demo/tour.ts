// What the demo's scripted model says. Each reply follows from the request alone, as a real model's does.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { resultsIn, run, textOf, use } from '../model/double.ts';
import { blocksOf } from '../model/rejection.ts';
import { filesystem, sample } from '../support/servers.ts';

const OPENING = `*This is a scripted demo, and not Claude.*

Let’s finish one piece of work: the budget for a trip. Type **@lisbon**, pick the note, and send it.`;

const ENDING = `That is the whole job. Now try these:

- Open **Lisbon budget.xlsx** above, and save it.
- Choose **Undo changes** below, and the to-do list is as it was.
- Open **Activity** in the sidebar, to see every call and who allowed it.
- Send **unlock**, to see a step that takes your browser.`;

const BUDGET = `import ExcelJS from 'exceljs';

const { data } = await tools.mcp__notebook__search_notes({ query: 'Budget' });
const [budget, hotel] = data.matches[0].line.match(/\\d+/g).map(Number);
const days = ['14', '15', '16', '17', '18', '19'].map((day) => [day + ' May', (budget - hotel) / 6]);
const workbook = new ExcelJS.Workbook();
workbook.addWorksheet('Budget').addRows([['What', 'Euros'], ['Hotel', hotel], ...days]);
await files.write('Lisbon budget.xlsx', await workbook.xlsx.writeBuffer());
console.log(days[0][1], 'euros a day');`;

const stepsFor = (list) => [
  {
    text: 'That note is a **resource**. A **script** will turn it into a workbook, and asks before it reads from the notebook.',
    ...run(BUDGET, 'Work out the budget'),
  },
  {
    text: 'Next I tick it off in your to-do list, which is a real file. The **approval** shows what would change.',
    ...use('mcp__files__edit_file', {
      path: list,
      edits: [{ oldText: '[ ] Make a budget', newText: '[x] Make a budget' }],
    }),
  },
  {
    text: 'Last, an old note can go. The server will ask which, through a **form**.',
    ...use('mcp__notebook__delete_note', { name: 'welcome' }),
  },
];

/** Makes the demo's files in `folder`. */
export function setUpTour(folder) {
  const list = join(folder, 'trip/to-do.md');
  mkdirSync(join(folder, 'trip'));
  writeFileSync(list, '# Lisbon\n\n- [x] Book the flights\n- [ ] Make a budget\n- [ ] Book Sintra\n');
  const steps = stepsFor(list);

  function respond(request) {
    const [reply, last] = ['assistant', 'user'].map((wanted) =>
      request.messages.findLast(({ role }) => role === wanted),
    );
    if (blocksOf(last)[0].type !== 'tool_result') {
      if (textOf(last).includes('trip-to-lisbon')) return steps[0];
      return /\bunlock\b/i.test(blocksOf(last).at(-1).text)
        ? use('mcp__notebook__unlock_statistics')
        : { text: OPENING };
    }
    const [{ text, isError }] = resultsIn(request);
    const done = steps.findIndex(({ calls }) => calls[0].name === blocksOf(reply).at(-1).name);
    if (isError)
      return { text: 'That did not go through, so I have stopped. Attach the note again to start over.' };
    return done < 0 ? { text: `The tool answered: ${text}` } : (steps[done + 1] ?? { text: ENDING });
  }
  return { servers: { notebook: sample, files: filesystem(join(folder, 'trip')) }, respond, list };
}
