import { textWithoutStandIns, textWithStandIns } from '#shared/json/exact-json';

/** Rewrites an event stream's data. No JSON token spans lines, so each line is done by itself. */
function eventRewriter(): TransformStream<string, string> {
  let unfinished = '';
  // An older server's first event is an address, which is not JSON.
  let isJson = false;
  const rewrite = (lines: string): string =>
    lines.replace(/(?<![^\r\n])data:([^\r\n]*)/g, (line, data: string) => {
      isJson ||= /^\s*[{[]/.test(data);
      return isJson ? `data:${textWithStandIns(data)}` : line;
    });
  return new TransformStream({
    transform(chunk, controller): void {
      const end = Math.max(chunk.lastIndexOf('\n'), chunk.lastIndexOf('\r')) + 1;
      if (end > 0) controller.enqueue(rewrite(unfinished + chunk.slice(0, end)));
      unfinished = (end > 0 ? '' : unfinished) + chunk.slice(end);
    },
    flush: (controller) => controller.enqueue(rewrite(unfinished)),
  });
}

function bodyRewriter(): TransformStream<string, string> {
  let body = '';
  return new TransformStream({
    transform: (chunk) => void (body += chunk),
    flush: (controller) => controller.enqueue(textWithStandIns(body)),
  });
}

/** The SDK's HTTP transports parse and write JSON themselves, so between here and the Tap exact numbers are stand-ins. */
export function withExactNumbers(fetch: typeof globalThis.fetch): typeof globalThis.fetch {
  return async (input, init) => {
    const response = await fetch(
      input,
      typeof init?.body === 'string' ? { ...init, body: textWithoutStandIns(init.body) } : init,
    );
    if (!response.ok || !response.body) return response;
    const isStream = /event-stream/i.test(response.headers.get('content-type') ?? '');
    const body = response.body
      .pipeThrough(new TextDecoderStream())
      .pipeThrough(isStream ? eventRewriter() : bodyRewriter())
      .pipeThrough(new TextEncoderStream());
    return new Response(body, response);
  };
}
