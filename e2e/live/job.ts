import { expect, test } from '../support/app.ts';
import { pdf } from '../support/media.ts';
import { sample } from '../support/servers.ts';

const REPLY_MS = 120_000;

/** Five short turns that only the real API can vouch for. Each is a named step, so that a failure says which. */
export async function liveJob(trefoil, { key, address }) {
  if (!key || !address) throw new Error('The live test needs both a key and an address.');
  test.setTimeout(5 * REPLY_MS);
  await trefoil.launch({
    env: { ANTHROPIC_API_KEY: key, ANTHROPIC_BASE_URL: address },
    servers: { notebook: sample },
    settings: { model: 'claude-sonnet-5-6', effort: 'high', webSearch: true },
  });
  const { transcript } = trefoil;
  const patiently = expect.configure({ timeout: REPLY_MS });
  const alert = transcript.getByRole('alert');
  /** An error ends the wait at once, and the failure then quotes it. */
  const awaits = async (wanted) => {
    await patiently(wanted.or(alert).first()).toBeVisible();
    expect(await alert.allTextContents()).toEqual([]);
  };
  let turns = 0;
  const replied = () => awaits(trefoil.button('Regenerate', transcript).nth(turns++));
  const usage = () => transcript.locator('[data-entry]').last().innerHTML();

  await test.step('the main job', async () => {
    await trefoil.send(
      'Read @notebook:note://notes/welcome and then call search_notes once, for "welcome". Reply in one line.',
    );
    await awaits(trefoil.dialog);
    await trefoil.answer('Allow once');
    await replied();
    await expect(await trefoil.openCards('search_notes')).toContainText('Allowed by you');
  });
  await test.step('thinking', async () => {
    const before = await trefoil.button('Thinking', transcript).count();
    await trefoil.send(
      'Think it through, and reply with digits only: how many primes lie between 100 and 150?',
    );
    await replied();
    expect(await trefoil.button('Thinking', transcript).count()).toBeGreaterThan(before);
  });
  await test.step('the cache', async () => {
    await trefoil.send('Reply with one word.');
    await replied();
    expect(await usage()).toContain('from cache');
  });
  await test.step('web search', async () => {
    await trefoil.send(
      'Search the web once for the latest version of the Model Context Protocol. Reply in one line.',
    );
    await replied();
    expect(await usage()).toContain('web search');
  });
  await test.step('a PDF', async () => {
    await trefoil.answerFileDialogs(
      trefoil.write('fruit.pdf', Buffer.from(pdf(1, { text: () => 'The fruit is a quince' }), 'base64')),
    );
    await trefoil.button('Attach').click();
    await trefoil.button('Choose files…').click();
    await expect(trefoil.chips).toContainText('tokens');
    await trefoil.send('Which fruit does this name? Reply with one word.');
    await replied();
    await expect(transcript.locator('[data-entry]').last()).toContainText(/quince/i);
  });
}
