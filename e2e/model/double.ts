import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { isDeepStrictEqual } from 'node:util';
import { PromptCache } from './cache.ts';
import { listing, MODELS } from './models.ts';
import { blocksOf, Rejection, systemBlocksOf } from './rejection.ts';
import { checkRequest, countTokens } from './rules.ts';
import { Signatures } from './signatures.ts';
import { eventsOf } from './web.ts';

export const KEY = 'sk-ant-test-key-0123456789';

const ERROR_TYPES = {
  400: 'invalid_request_error',
  401: 'authentication_error',
  403: 'permission_error',
  404: 'not_found_error',
  429: 'rate_limit_error',
  529: 'overloaded_error',
};

const inPieces = (text) => text.match(/[^]{1,40}/gu) ?? [];

export const asksForTitle = (body) => systemOf(body).startsWith('Write a title');

/** A step of the script that calls one tool. */
export const use = (name, input = {}) => ({ calls: [{ name, input }] });
export const run = (code, title = 'A script') => use('trefoil_run', { title, code });

/** The tools that the model has at the end of a request, with the appended changes applied. */
export function toolsIn({ tools = [], messages }) {
  const current = new Map(tools.map((tool) => [tool.name, tool]));
  for (const { type, tool } of messages.flatMap(blocksOf)) {
    if (type === 'tool_addition') current.set(tool.definition.name, tool.definition);
    if (type === 'tool_removal') current.delete(tool.name);
  }
  return [...current.values()];
}

/** The note of the time and the locale, which is in every chat's first message. */
const isOpeningNote = (text) => /^<trefoil_note>[^]*The user’s locale/.test(text);

export const openingNoteOf = ({ messages }) =>
  blocksOf(messages[0]).find(({ text }) => isOpeningNote(text)).text;

/** Without the opening note. */
export const textOf = (holder) =>
  blocksOf(holder)
    .flatMap((block) => block.text ?? [])
    .filter((text) => !isOpeningNote(text))
    .join('\n');

export const systemOf = (request) => textOf({ content: systemBlocksOf(request) });

/** The latest tool results in a request, each with its text joined. */
export function resultsIn({ messages }) {
  const last = messages.findLast((message) => blocksOf(message).some(({ type }) => type === 'tool_result'));
  return last.content.map((result) => ({ ...result, text: textOf(result) }));
}

/**
 * The only double in the tests: a Messages API on loopback that follows a script and refuses what the real one would.
 *
 * A step is a string, a function of the request that gives a step, or an object with any of: `text` (a string,
 * or an iterable of strings and of promises to wait for), `thinking`, `textBeforeThinking`, `stopReason`,
 * `calls` (each may have `midway`, a promise to wait for halfway through its arguments),
 * `blocks` (whole ones, as web.ts makes them, and promises to wait for),
 * `cached` to report that many tokens as read from the cache, `cut` to drop the connection after the text, `cutAfterEvents` to drop it after that many events (or after
 * the last, if there are fewer), and `error` ({status, message, details, headers}).
 */
export class ModelDouble {
  requests = [];
  /** The last request as it was written, since parsing rounds long numbers. */
  lastText = '';
  rejections = [];
  keysSeen = [];
  models = MODELS;
  key = KEY;
  url = '';
  fallback = 'OK.';
  /** Requests for a chat's title come at no fixed point in a script, so they are kept apart. With no `title` they fail. */
  titleRequests = [];
  title;
  /** For each request, the milliseconds from the end of the reply before it to the arrival of its last byte. */
  gaps = [];
  cache = new PromptCache();
  /** Models that this organisation's retention rule does not let it use. */
  barred = [];
  #answeredAt;
  #script = [];
  /** The last block of each reply that was paused. */
  #pausedAt = [];
  #signatures = new Signatures();
  #server = createServer((request, response) => this.#handle(request, response));

  async start(port = 0) {
    await once(this.#server.listen(port, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${this.#server.address().port}`;
    return this;
  }

  async close() {
    this.#server.closeAllConnections();
    await new Promise((resolve) => this.#server.close(resolve));
  }

  /** Replaces whatever is left of the script. */
  script(...steps) {
    this.#script = steps;
  }

  get last() {
    return this.requests.at(-1);
  }

  async #handle(request, response) {
    const fail = ({ status, message, details, headers }) => {
      response.writeHead(status, { 'content-type': 'application/json', ...headers });
      response.end(
        JSON.stringify({
          type: 'error',
          error: { type: ERROR_TYPES[status] ?? 'api_error', message, details },
        }),
      );
    };
    const key = request.headers.authorization?.replace('Bearer ', '');
    this.keysSeen.push(key);
    if (this.key && key !== this.key) return fail({ status: 401, message: 'invalid API key' });
    if (request.url.startsWith('/v1/models'))
      return response
        .writeHead(200, { 'content-type': 'application/json' })
        .end(JSON.stringify(listing(this.models)));

    const chunks = await request.toArray().catch(() => []);
    const gap = performance.now() - this.#answeredAt;
    const raw = Buffer.concat(chunks).toString();
    const body = await new Response(raw).json().catch(() => undefined);
    if (!body) return response.destroy();
    const model = this.models.find(({ id }) => id === body.model);
    if (!model) return fail({ status: 404, message: `model: ${body.model}` });
    if (this.barred.includes(model.id))
      return fail({
        status: 400,
        message: `${model.name} requires 30-day data retention for your organization.`,
      });
    try {
      const last = (body.messages ?? []).flatMap(blocksOf).at(-1);
      checkRequest(
        body,
        request.headers,
        model,
        this.#pausedAt.some((block) => isDeepStrictEqual(block, last)),
      );
      this.#signatures.check(body, model);
    } catch (error) {
      this.rejections.push(error instanceof Rejection ? error.message : error.stack);
      return fail({ status: 400, message: error.message, details: error.details });
    }
    if (asksForTitle(body)) {
      this.titleRequests.push(body);
      return this.title
        ? this.#stream(body, { text: this.title }, response)
        : fail({ status: 529, message: 'Overloaded' });
    }
    this.gaps.push(gap);
    this.requests.push(body);
    this.lastText = raw;
    let step = this.#script.shift() ?? this.fallback;
    if (typeof step === 'function') step = await step(body);
    if (step.error) return fail(step.error);
    await this.#stream(body, typeof step === 'string' ? { text: step } : step, response);
  }

  async #stream(request, step, response) {
    const {
      text,
      thinking = '',
      textBeforeThinking,
      blocks = [],
      calls = [],
      stopReason,
      cut,
      cutAfterEvents,
    } = step;
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    const drop = () => response.write('', () => response.destroy());
    let eventsLeft = cutAfterEvents ?? Infinity;
    const send = (type, data) => {
      if (eventsLeft === 0) return;
      // The API pads each event with spaces before its last brace.
      const padded = JSON.stringify({ type, ...data }).replace(/}$/, '   }');
      response.write(`event: ${type}\ndata: ${padded}\n\n`);
      eventsLeft--;
    };
    let index = -1;
    const start = (block) => {
      send('content_block_start', { index: ++index, content_block: block });
      if (index === 0) send('ping');
    };
    const delta = (change) => send('content_block_delta', { index, delta: change });
    const stop = () => send('content_block_stop', { index });
    const cache = step.cached ? { read: step.cached, written: 0 } : this.cache.use(request);
    const usage = {
      input_tokens: countTokens(request) - cache.read - cache.written,
      output_tokens: 1,
      cache_read_input_tokens: cache.read,
      cache_creation_input_tokens: cache.written,
    };
    let written = 0;

    send('message_start', {
      message: {
        id: `msg_${randomUUID()}`,
        type: 'message',
        role: 'assistant',
        model: request.model,
        content: [],
        stop_reason: null,
        stop_sequence: null,
        stop_details: null,
        usage: {
          ...usage,
          cache_creation: { ephemeral_5m_input_tokens: 0, ephemeral_1h_input_tokens: 0 },
          service_tier: 'standard',
          inference_geo: 'global',
        },
      },
    });
    if (textBeforeThinking !== undefined) {
      start({ type: 'text', text: '' });
      delta({ type: 'text_delta', text: textBeforeThinking });
      stop();
    }
    // A search that was left open is finished before the model goes on.
    if (request.thinking && !blocks[0]?.tool_use_id) {
      start({ type: 'thinking', thinking: '', signature: '' });
      for (const piece of [...inPieces(thinking), '']) delta({ type: 'thinking_delta', thinking: piece });
      delta({ type: 'signature_delta', signature: this.#signatures.sign(request, thinking) });
      stop();
    }
    for (const block of blocks) {
      if (block instanceof Promise) {
        await block;
        continue;
      }
      const [beginning, ...deltas] = eventsOf(block, inPieces);
      start(beginning);
      deltas.forEach(delta);
      stop();
    }
    if (text !== undefined) {
      start({ type: 'text', text: '' });
      for (const piece of typeof text === 'string' ? inPieces(text) : text) {
        if (response.destroyed) return;
        if (eventsLeft === 0) return drop();
        if (typeof piece !== 'string') await piece;
        else delta({ type: 'text_delta', text: piece });
        written += piece.length ?? 0;
      }
      if (cut) return drop();
      stop();
    }
    for (const {
      id = `toolu_${randomUUID()}`,
      name,
      input = {},
      json: partial = JSON.stringify(input),
      midway,
    } of calls) {
      start({ type: 'tool_use', id, name, input: {}, caller: { type: 'direct' } });
      // The first piece is empty, and a call with no arguments has no other.
      const pieces = ['', ...(partial === '{}' ? [] : inPieces(partial))];
      const write = (piece) => delta({ type: 'input_json_delta', partial_json: piece });
      if (midway) {
        // Unless the tool asks otherwise, a long argument is held back, and only pings arrive.
        if (toolsIn(request).find((tool) => tool.name === name)?.eager_input_streaming)
          pieces.splice(0, pieces.length / 2).forEach(write);
        const pings = setInterval(() => send('ping'), 100);
        await midway;
        clearInterval(pings);
      }
      pieces.forEach(write);
      stop();
    }
    const reason = stopReason ?? (calls.length > 0 ? 'tool_use' : 'end_turn');
    if (reason === 'pause_turn') this.#pausedAt.push(text ? { type: 'text', text } : blocks.at(-1));
    const searches = blocks.filter(({ content }) => Array.isArray(content)).length;
    send('message_delta', {
      delta: { stop_reason: reason, stop_sequence: null, stop_details: null },
      usage: {
        ...usage,
        output_tokens: 20 + Math.ceil(written / 2.8),
        ...(searches > 0 && { server_tool_use: { web_search_requests: searches } }),
      },
    });
    this.#answeredAt = performance.now();
    send('message_stop');
    if (cutAfterEvents === undefined) response.end();
    else drop();
  }
}

/** Something for a scripted reply to wait at, until the test opens it. */
export function gate() {
  let open;
  const passed = new Promise((resolve) => (open = resolve));
  return Object.assign(passed, { open });
}
