import { KEY, ModelDouble } from '../model/double.ts';
import { MODELS } from '../model/models.ts';
import { expect, test } from '../support/app.ts';
import { png } from '../support/media.ts';
import { listen, sample } from '../support/servers.ts';

const NOTHING_SET_UP = { ANTHROPIC_API_KEY: undefined, ANTHROPIC_BASE_URL: undefined };

/** Stands before the double, and refuses every request that names no workspace. */
async function organisation(trefoil) {
  const server = await listen(async (request, response) => {
    if (!request.headers['anthropic-workspace-id']) {
      const error = { type: 'invalid_request_error', message: 'anthropic-workspace-id is required' };
      return response.writeHead(400, { 'content-type': 'application/json' }).end(JSON.stringify({ error }));
    }
    const { method, headers } = request;
    const body = method === 'POST' ? request : undefined;
    const answer = await fetch(trefoil.model.url + request.url, { method, headers, body, duplex: 'half' });
    response
      .writeHead(answer.status, { 'content-type': answer.headers.get('content-type') })
      .end(await answer.text());
  });
  trefoil.cleanups.push(server.close);
  return server.origin;
}

test('the first screen asks an organisation’s key for its workspace, and a restart asks for a key that was not saved', async ({
  trefoil,
}) => {
  const address = await organisation(trefoil);
  let page = await trefoil.launch({ env: NOTHING_SET_UP });
  await expect(page.getByText('A Claude subscription (Pro or Max) is not an API key')).toBeVisible();
  await page.getByLabel('Provider').selectOption('Amazon Bedrock');
  await trefoil.inspect('welcome-bedrock');
  await page.getByLabel('Provider').selectOption('anthropic');
  await page.getByLabel('API key').fill(KEY);
  await page.getByLabel('Address').fill(address);
  await trefoil.button('Continue').click();
  await expect(page.getByLabel('Workspace')).toBeFocused();
  await trefoil.inspect('welcome-workspace');
  await page.keyboard.type('wrkspc_1\n');
  await trefoil.turn('Hello');

  page = await trefoil.restart();
  await page.getByLabel('API key').fill(KEY);
  await trefoil.inspect('key-again');
  await trefoil.button('Use key').click();
  await expect(page.getByLabel('API key')).toBeHidden();
  await trefoil.turn('Again');
});

test('one menu lists every provider’s models, and the chat names its model and says what it cannot take', async ({
  trefoil,
  model,
}) => {
  const local = await new ModelDouble().start();
  trefoil.cleanups.push(() => local.close());
  Object.assign(local, {
    key: undefined,
    models: [{ ...MODELS[3], id: 'qwen3', name: 'Qwen 3', window: 32_768 }],
  });
  const providers = { Laptop: { address: local.url, models: { qwen3: { images: false, tools: false } } } };
  const page = await trefoil.launch({ servers: { notebook: sample }, settings: { providers } });
  await trefoil.turn('One');
  await trefoil.answerFileDialogs(trefoil.write('photo.png', Buffer.from(png(4, 4), 'base64')));
  await trefoil.button('Attach').click();
  await trefoil.button(/file/i, trefoil.dialog).first().click();
  await expect(trefoil.chips).toHaveCount(1);

  await trefoil.button(/^Model/).click();
  const qwen = page.getByRole('group', { name: 'Laptop' }).getByRole('menuitemradio', { name: /Qwen 3/ });
  await expect(qwen).toBeVisible();
  await trefoil.inspect('model-menu');
  await qwen.click();
  await expect(page.getByText('photo.png: Qwen 3 cannot read images')).toBeVisible();
  await expect(page.getByText('Qwen 3 cannot use tools')).toBeVisible();
  await expect(trefoil.composer).toHaveAttribute('placeholder', /^Ask Qwen 3/);
  await trefoil.inspect('model-limits');
  await trefoil.send('Two');
  await trefoil.answer('Send anyway');
  await trefoil.finished('OK.');
  expect([
    local.requests.length,
    model.requests.length,
    local.keysSeen.includes(KEY),
    local.rejections,
  ]).toEqual([1, 1, false, []]);

  await trefoil.button('Settings').click();
  await trefoil.button(/^Laptop/).click();
  await page.getByLabel('Headers').fill('X-Team: research');
  await trefoil.button('Servers').click();
  await trefoil.button('Settings').click();
  await trefoil.button(/^Laptop/).click();
  await expect(page.getByLabel('Headers')).toHaveValue('X-Team: research');
  await trefoil.inspect('providers');
  await trefoil.button('Save').click();
  await expect
    .poll(() => trefoil.settings().providers.Laptop)
    .toEqual({ ...providers.Laptop, headers: { 'X-Team': 'research' } });
});

test('a model that takes over says which earlier files it will not see, until it has replied', async ({
  trefoil,
}) => {
  const local = await new ModelDouble().start();
  trefoil.cleanups.push(() => local.close());
  Object.assign(local, { key: undefined, models: [{ ...MODELS[3], id: 'qwen3', name: 'Qwen 3' }] });
  const providers = { Laptop: { address: local.url, models: { qwen3: { images: false } } } };
  const page = await trefoil.launch({ settings: { providers } });
  await trefoil.answerFileDialogs(trefoil.write('photo.png', Buffer.from(png(4, 4), 'base64')));
  await trefoil.button('Attach').click();
  await trefoil.button(/file/i, trefoil.dialog).first().click();
  await expect(trefoil.chips).toHaveCount(1);
  await trefoil.turn('What is this?');

  await trefoil.button(/^Model: Opus.* · \S/).click();
  await page.getByRole('menuitemradio', { name: /Qwen 3/ }).click();
  const warning = page.getByText('Of this chat’s earlier files, Qwen 3 will not see 1 image.');
  await expect(warning).toBeVisible();
  await trefoil.inspect('handover');
  await trefoil.send('And now?');
  await expect(warning).toBeHidden();
  expect([local.requests.length, local.rejections]).toEqual([1, []]);
});

test('what was typed for a provider goes with a change of kind, Cancel or its removal', async ({
  trefoil,
  model,
}) => {
  const page = await trefoil.launch();
  await trefoil.turn('Hello');
  await trefoil.button('Settings').click();
  const field = (label) => page.getByLabel(label, { exact: true });
  await trefoil.button('Add provider').click();
  await field('Provider').selectOption('bedrock');
  await field('Region').fill('us-east-1');
  await field('Provider').selectOption('vertex');
  await expect(field('Region')).toHaveValue('');
  await trefoil.button('Cancel').click();

  const row = page.getByRole('button', { name: /^Team .* \d+ models$/ });
  const addAndOpen = async () => {
    await trefoil.button('Add provider').click();
    await expect(field('Provider')).toHaveValue('anthropic');
    await field('Address').fill(model.url);
    await field('API key').fill(KEY);
    await page.getByText('More options').click();
    await field('Name').fill('Team');
    await trefoil.button('Add').click();
    await row.click();
  };
  await addAndOpen();
  await field('Address').fill(`${model.url}/half-typed`);
  await trefoil.button('Remove…').click();
  await trefoil.button('Remove Team and its key').click();
  await addAndOpen();
  await expect(field('Address')).toHaveValue(model.url);
});
