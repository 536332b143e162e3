import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { BLANK_PROVIDER } from '#shared/model/providers';
import { BYPASS, harness } from '../support/core.ts';
import { listen } from '../support/servers.ts';
import { asksForTitle } from './double.ts';
import { listing, MODELS } from './models.ts';

export const GATEWAY_KEY = 'gateway-key-0123456789';

export const refusal = (status, message, headers = {}) => ({ status, headers, json: { error: { message } } });
export const webPage = (status, title, headers = {}) => ({
  status,
  headers: { 'content-type': 'text/html', ...headers },
  text: `<!DOCTYPE html><html><head><title>${title}</title></head><body><p>More words</p></body></html>`,
});
/** A list as OpenAI-style servers give it. Each model is an id, or an object with one. */
export const plainList = (...models) => ({
  object: 'list',
  data: models.map((model) => ({ object: 'model', ...(typeof model === 'string' ? { id: model } : model) })),
});

/**
 * A gateway on loopback that passes messages on to a `ModelDouble`, whose script and rules apply.
 * - `list`: its answer to /v1/models, or null for none.
 * - `answer`: given each request ({path, headers, body, bytes}), it may answer in the double's place, with
 *   {status, headers, json or text}.
 * - `behind`: the double's model that answers for any id.
 * - `answersAs`: the model that the reply names, if not the id that was asked for.
 * - `trailer`: what it adds to the end of a stream.
 */
export async function startGateway(double, options = {}) {
  const gateway = { list: listing(MODELS), behind: MODELS[0].id, trailer: '', requests: [], ...options };
  const ownAnswer = ({ path }) => {
    if (path === '/v1/models' && gateway.list) return { status: 200, json: gateway.list };
    return path === '/v1/messages' ? undefined : refusal(404, 'Not found');
  };
  const { origin, close } = await listen(async (incoming, response) => {
    const raw = await text(incoming);
    const { headers } = incoming;
    const body = raw ? JSON.parse(raw) : undefined;
    const request = { path: incoming.url.split('?')[0], headers, body, bytes: Buffer.byteLength(raw) };
    gateway.requests.push(request);
    // A title is asked for in the background, so the double may have closed by then.
    const noTitle = body && asksForTitle(body) && refusal(400, 'No titles here');
    const own = noTitle || (await gateway.answer?.(request)) || ownAnswer(request);
    if (own)
      return response
        .writeHead(own.status, { 'content-type': 'application/json', ...own.headers })
        .end(own.text ?? JSON.stringify(own.json));

    const passed = Object.entries(headers).filter(([name]) => name.startsWith('anthropic-'));
    const reply = await fetch(`${double.url}/v1/messages`, {
      method: 'POST',
      headers: [...passed, ['authorization', `Bearer ${double.key}`]],
      // Only the check at saving asks without a stream, and it names a model that no endpoint has.
      body: JSON.stringify({ ...body, model: body.stream ? gateway.behind : body.model }),
    });
    const named = JSON.stringify(gateway.answersAs ?? body.model);
    response.writeHead(reply.status, { 'content-type': reply.headers.get('content-type') });
    response.end(
      (await reply.text()).replace(`"${gateway.behind}"`, named) + (reply.ok ? gateway.trailer : ''),
    );
  });
  onTestFinished(close);
  /** The bodies of the requests for a reply, refused or not. */
  const sent = () =>
    gateway.requests.flatMap(({ body }) => (body?.stream && !asksForTitle(body) ? [body] : []));
  return Object.assign(gateway, { url: origin, sent });
}

/** Saves a provider as its form does, check included. */
export const addProvider = (app, form) =>
  app.core.providerEditor.save(
    { ...BLANK_PROVIDER, name: 'Gateway', isNew: true, key: GATEWAY_KEY, storage: 'keychain', ...form },
    true,
  );

/** Adds a provider, and has new chats use it. */
export async function saveProvider(app, form) {
  const names = () => app.core.models.providers.all.map(({ name }) => name);
  const before = names();
  const result = await addProvider(app, form);
  for (const name of names()) if (!before.includes(name)) app.core.providerEditor.setDefault(name);
  return result;
}

/** An app whose default provider is the double, and whose new chats use the provider Gateway. */
export async function behindGateway(options = {}, { tools, settings, models } = {}) {
  const app = harness();
  await app.model.start();
  const gateway = await startGateway(app.model, options);
  const server = tools && app.scripted({ tools });
  await app.start({
    servers: server && { s: server.config },
    settings: {
      ...BYPASS,
      provider: 'Gateway',
      providers: { Gateway: { address: gateway.url, models } },
      // These tests count the requests.
      writeTitles: false,
      ...settings,
    },
  });
  return { app, gateway, server };
}

export function attach(app, name, base64) {
  return app.core.drafts.upload(app.chatId, name, Buffer.from(base64, 'base64'));
}

/** Every block of this type in a request, in tool results too. */
export const blocksIn = ({ messages }, wanted) =>
  messages
    .flatMap(({ content }) => content)
    .flatMap((block) => [block, ...(Array.isArray(block.content) ? block.content : [])])
    .filter(({ type }) => type === wanted);

/** The text of each reply in the chat. */
export const repliesIn = (app) =>
  app
    .path()
    .flatMap((entry) =>
      entry.kind === 'assistant' ? entry.blocks.flatMap(({ text: words }) => words ?? []) : [],
    );
