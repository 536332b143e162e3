import { gate } from './model/double.ts';
import { cited, fetched, said, search } from './model/web.ts';
import { expect, test } from './support/app.ts';

const TIDES = { url: 'https://www.tides.example/porto', title: 'Tides in Porto' };

test('the web is switched on, searched and cited, and reads the same live and saved', async ({
  trefoil,
  model,
}) => {
  const page = await trefoil.launch();
  await trefoil.button(/Tools/).click();
  const web = page.getByRole('menuitemcheckbox', { name: 'Web search' });
  await expect(web).not.toBeChecked();
  await web.click();
  await expect(web).toBeChecked();
  await page.keyboard.press('Escape');
  await expect(page.getByText('Web searches are billed')).toBeVisible();

  const end = gate();
  model.script({
    blocks: [
      ...search('tides in Porto', [TIDES]),
      ...fetched(TIDES, 'High at six.'),
      said('- The tide is **'),
      cited('high at six', TIDES),
      said('** today.\n\n| Tide | Height |\n|---|---|\n| High | '),
      cited('3.1 |\n', TIDES),
      said('| Low | 0.4 |'),
      end,
    ],
  });
  await trefoil.send('Tides?');
  const log = trefoil.transcript;
  const check = async () => {
    await expect(log.getByRole('listitem')).toHaveText('The tide is high at sixtides.example today.');
    await expect(log.locator('strong').getByRole('link')).toHaveAttribute('href', TIDES.url);
    await expect(log.getByRole('cell').getByRole('link')).toHaveText('tides.example');
    await expect(log.getByRole('cell', { name: 'Low' })).toBeVisible();
  };
  await check();
  end.open();
  await expect(log.getByRole('button', { name: 'Copy reply' })).toBeVisible();
  await check();
  await log.getByRole('button', { name: 'Searched the web · Fetched 1 page' }).click();
  await log.getByRole('button', { name: 'Searched the web tides in Porto' }).click();
  await expect(log.getByRole('link', { name: TIDES.title })).toBeVisible();
  await trefoil.inspect('web');
});
