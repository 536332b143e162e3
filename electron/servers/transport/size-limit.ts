import { Problem } from '#shared/base/failure';
import { formatBytes } from '#shared/text/format';
import { LIMITS } from '#shared/base/limits';

const NEWLINE = 0x0a;

export const TOO_LARGE = `The server's answer is larger than the limit of ${formatBytes(LIMITS.serverMessageBytes)}.`;

/** Cuts off a response whose message passes the size limit. In an event stream, each line is a message. */
export function withSizeLimit(fetch: typeof globalThis.fetch): typeof globalThis.fetch {
  return async (input, init) => {
    const response = await fetch(input, init);
    if (!response.ok || !response.body) return response;
    const isStream = response.headers.get('content-type')?.includes('event-stream');
    let size = 0;
    const limit = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, controller): void {
        size = isStream && chunk.includes(NEWLINE) ? 0 : size + chunk.length;
        if (size > LIMITS.serverMessageBytes) throw new Problem(TOO_LARGE);
        controller.enqueue(chunk);
      },
    });
    return new Response(response.body.pipeThrough(limit), response);
  };
}
