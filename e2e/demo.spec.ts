import { readFileSync } from 'node:fs';
import { setUpTour } from './demo/tour.ts';
import { expect, test } from './support/app.ts';

test('the demo goes from a resource to a file, and ends with an undo', async ({ trefoil, model }) => {
  const { servers, respond, list } = setUpTour(trefoil.folder);
  model.fallback = respond;
  await trefoil.launch({ servers });
  await trefoil.send('Hello');
  await trefoil.finished('@lisbon');
  await trefoil.composer.fill('@lisbon');
  await trefoil.option(/trip-to-lisbon/).click();
  await trefoil.composer.press('Enter');
  for (const asked of ['Search notes', 'Make a budget', 'Delete a note']) {
    await expect(trefoil.dialog).toContainText(asked);
    await trefoil.answer('Allow once');
  }
  await trefoil.answer('Submit');
  await trefoil.finished('That is the whole job');
  await expect(trefoil.button(/^Lisbon budget.xlsx/)).toBeVisible();
  await trefoil.inspect('demo');
  expect(readFileSync(list, 'utf8')).toContain('[x] Make a budget');
  await trefoil.button('Undo changes').click();
  await expect.poll(() => readFileSync(list, 'utf8')).toContain('[ ] Make a budget');
});
