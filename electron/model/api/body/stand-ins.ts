// The SDKs write a request's JSON themselves, and those of the clouds then parse it and write it again. That would round
// long numbers, and be slow for a long chat. So they get stand-ins for both, which are replaced as the request leaves.
import { randomUUID } from 'node:crypto';
import type { BetaMessageParam } from '@anthropic-ai/sdk/resources/beta/messages/messages';
import { textWithoutStandIns } from '#shared/json/exact-json';

/** The encoded messages of each request that is on its way, by the JSON of their stand-in. */
const waiting = new Map<string, Buffer[]>();

/** Gives `send` a short list of messages that stands for the encoded ones until it settles. */
export async function withStandInFor<Result>(
  encoded: Buffer[],
  send: (standIn: BetaMessageParam[]) => Promise<Result>,
): Promise<Result> {
  const standIn: BetaMessageParam[] = [{ role: 'user', content: randomUUID() }];
  const json = JSON.stringify(standIn);
  waiting.set(json, encoded);
  try {
    return await send(standIn);
  } finally {
    waiting.delete(json);
  }
}

/** The body that an SDK wrote, with the real messages and numbers in it. */
export function finishedBody(written: RequestInit['body']): RequestInit['body'] {
  if (typeof written !== 'string') return written;
  const text = textWithoutStandIns(written);
  for (const [json, encoded] of waiting) {
    const start = text.indexOf(json);
    if (start >= 0)
      return Buffer.concat([
        Buffer.from(text.slice(0, start)),
        ...encoded,
        Buffer.from(text.slice(start + json.length)),
      ]);
  }
  return text;
}

export function withFinishedBody(fetch: typeof globalThis.fetch): typeof globalThis.fetch {
  return (input, init) => fetch(input, init?.body ? { ...init, body: finishedBody(init.body) } : init);
}
