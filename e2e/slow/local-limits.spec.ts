import { request } from 'node:http';
import { expect, test } from '../support/app.ts';
import { startLlamaCpp, startOllama } from '../support/local-models/servers.ts';
import { REPLY } from '../support/local-models/tiny-model.ts';
import { png } from '../support/media.ts';
import { listen, sample, tool } from '../support/servers.ts';

const NO_VARIABLES = { ANTHROPIC_BASE_URL: undefined, ANTHROPIC_API_KEY: undefined };
const CUT = /read only [\d.k]+ tokens of this chat/;
/** About this many tokens, for the tiny model. */
const prose = (tokens) => 'the rain in the north is not so warm '.repeat(Math.ceil(tokens / 19));

async function launchWith(trefoil, server, { models, builtInTools, ...config } = {}) {
  trefoil.cleanups.push(server.close);
  const settings = { builtInTools, provider: 'Local', providers: { Local: { address: server.url, models } } };
  return trefoil.launch({ env: NO_VARIABLES, settings, ...config });
}

async function useOllama(trefoil, ollama) {
  trefoil.cleanups.push(ollama.close);
  await trefoil.launch({ env: { ...NO_VARIABLES, OLLAMA_HOST: `127.0.0.1:${ollama.port}` } });
  await trefoil.button('Use Ollama').click();
  await expect(trefoil.composer).toBeVisible();
}

async function exchange(trefoil, text, confirmation?) {
  const replies = trefoil.transcript.getByText(REPLY);
  const before = await replies.count();
  await trefoil.send(text);
  if (confirmation) await trefoil.answer(confirmation);
  await expect(replies).toHaveCount(before + 1);
  await trefoil.finished(REPLY);
}

test('Ollama in one click: the newest model only embeds, and the other has no tools, which is said', async ({
  trefoil,
}) => {
  await useOllama(trefoil, await startOllama({ plain: { tools: false }, vectors: { embedding: true } }));
  trefoil.configure({ servers: { notebook: sample } });
  await expect(trefoil.button(/^Model/)).toContainText('plain');
  await expect(trefoil.page.getByText('plain cannot use tools')).toBeVisible();
  await exchange(trefoil, 'Hello');
});

test('Ollama with no model says how to get one, and goes on once there is one', async ({ trefoil }) => {
  const ollama = await startOllama({});
  await useOllama(trefoil, ollama);
  await expect(trefoil.page.getByText('ollama pull')).toBeVisible();
  await ollama.add({ tiny: {} });
  await trefoil.button('Look again').click();
  await expect(trefoil.button(/^Model/)).toContainText('tiny');
  await exchange(trefoil, 'Hello');
});

test('Ollama: a message too long for the real window is refused, and an ordinary chat is never cut', async ({
  trefoil,
}) => {
  const ollama = await startOllama({ tiny: { thinks: true } });
  const many = trefoil.scripted({
    tools: Array.from({ length: 20 }, (_, n) => tool(`t${n}`, { description: prose(200) })),
  });
  const page = await launchWith(trefoil, ollama, { servers: { many: many.config } });
  const long = prose(33_000);
  await trefoil.send(long);
  await expect(
    page.getByText(/does not fit in the model’s window of 4\.1k.*OLLAMA_CONTEXT_LENGTH/),
  ).toBeVisible();
  await expect(trefoil.composer).toHaveValue(long);
  expect(ollama.log).not.toContain('/v1/messages');

  // The tools alone would fill this window, unless they are loaded on demand.
  for (const tokens of [10, 900, 900, 900, 900]) await exchange(trefoil, prose(tokens));
  await expect(trefoil.transcript).toContainText(/summar/i);
  await expect(trefoil.transcript).not.toContainText(CUT);
  expect(ollama.log).not.toContain('truncating input');
});

test('Ollama: a window that was raised on the server is used', async ({ trefoil }) => {
  await launchWith(trefoil, await startOllama({ tiny: {} }, { env: { OLLAMA_CONTEXT_LENGTH: '8192' } }));
  await exchange(trefoil, prose(6_000));
  await expect(trefoil.transcript).not.toContainText(CUT);
});

test('Ollama: with too large an override, dropped messages and a cut message are each reported', async ({
  trefoil,
}) => {
  await launchWith(trefoil, await startOllama({ tiny: {} }), {
    models: { 'tiny:latest': { window: 200_000 } },
    builtInTools: 'never',
  });
  const cuts = trefoil.transcript.getByText(CUT);
  for (const [tokens, reported] of [
    [1_500, 0],
    [1_500, 0],
    [1_500, 1],
    [20, 2],
  ]) {
    await exchange(trefoil, prose(tokens));
    await expect(cuts).toHaveCount(reported);
  }
  await trefoil.page.keyboard.press('ControlOrMeta+n');
  await expect(cuts).toHaveCount(0);
  await exchange(trefoil, prose(6_000));
  await expect(cuts).toHaveText(/4\.1k.*OLLAMA_CONTEXT_LENGTH/);
});

/** As a proxy that passes on only messages would, so that nothing is known of the model beforehand. */
async function withoutList(server) {
  const { origin, close } = await listen((incoming, response) => {
    const { url, method, headers } = incoming;
    if (!url.startsWith('/v1/messages')) return response.writeHead(404).end();
    incoming.pipe(
      request(server.url + url, { method, headers }, (reply) =>
        reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
      ),
    );
  });
  return { url: origin, close: () => close().then(server.close) };
}

for (const [how, start, isKnown] of [
  ['that it serves alone', () => startLlamaCpp({ tiny: {} }), true],
  ['behind its router', () => startLlamaCpp({ tiny: {}, second: {} }), true],
  ['once it has answered 500', () => startLlamaCpp({ tiny: {} }).then(withoutList), false],
]) {
  test(`llama.cpp: an image is left out for a text-only model ${how}`, async ({ trefoil }) => {
    const page = await launchWith(trefoil, await start(), { models: ['tiny'] });
    const dataTransfer = await page.evaluateHandle(
      (data) => {
        const made = new DataTransfer();
        made.items.add(new File([Uint8Array.fromBase64(data)], 'photo.png'));
        return made;
      },
      png(40, 40),
    );
    await trefoil.composer.dispatchEvent('drop', { dataTransfer });
    await expect(trefoil.chips).toContainText(isKnown ? /photo\.png[^]*incomplete/ : /photo\.png[^]*tokens/);
    await expect(page.getByText('cannot read images, so it will not see this')).toHaveCount(isKnown ? 1 : 0);
    await exchange(trefoil, 'What is this?', isKnown ? 'Send anyway' : undefined);
    await exchange(trefoil, 'And now?');
    await expect(trefoil.transcript.getByText('cannot read images, so they are left out')).toHaveCount(
      isKnown ? 0 : 1,
    );
  });
}
