// The globals through which a script reaches its chat.
import { Buffer } from 'buffer';
import type { Host } from './host';
import { parseExactly } from './numbers';
import { show } from './output';

export interface Files {
  list: () => Promise<unknown>;
  read: (name: unknown, encoding?: BufferEncoding) => Promise<Buffer | string>;
  text: (name: unknown) => Promise<unknown>;
  write: (name: unknown, data: unknown) => Promise<unknown>;
}

interface ChatApi {
  tools: object;
  query: (sql: unknown, ...values: unknown[]) => Promise<unknown>;
  files: Files;
  chart: (spec: unknown) => Promise<Buffer>;
  fetch: () => never;
}

function parsedIfJson(text: string): unknown {
  try {
    return parseExactly(text);
  } catch {
    return undefined;
  }
}

function resultOf(json: unknown): object {
  const { text, content, structure } = parseExactly(json) as {
    text: string;
    content: { text?: string }[];
    structure?: unknown;
  };
  // Python's MCP SDK sends a list as one block for each item.
  const asList = (): unknown => {
    const items = content.map((block) => parsedIfJson(block.text ?? ''));
    return items.length > 1 && !items.includes(undefined) ? items : undefined;
  };
  return { text, data: structure ?? parsedIfJson(text) ?? asList(), content };
}

/** JSON would send these as null or {}, and the tool would act on the wrong value. */
function refuseUnsendable(key: string, value: unknown): unknown {
  const isLost =
    typeof value === 'number'
      ? !Number.isFinite(value)
      : [Promise, Map, Set].some((kind) => value instanceof kind);
  if (isLost)
    throw new TypeError(
      `The argument "${key}" is ${value instanceof Promise ? 'a promise, which needs await' : `${show(value)}, which JSON cannot hold`}.`,
    );
  return value;
}

/** A copy, since a view would take all of its buffer along. */
function bytesOf(data: unknown): Uint8Array<ArrayBuffer> {
  if (typeof data === 'string') return new TextEncoder().encode(data);
  if (data instanceof ArrayBuffer) return new Uint8Array(data.slice());
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength).slice();
  const advice =
    data instanceof Promise
      ? 'This is a promise, which needs await.'
      : 'For other values, use JSON.stringify().';
  throw new TypeError(
    `files.write() takes a string, a Buffer, a Uint8Array, an ArrayBuffer or a Blob. ${advice}`,
  );
}

/** Code that was written for a disk gives paths, such as /tmp/out.csv. Here a file has only a name. */
const nameOf = (given: unknown): string => String(given).replace(/^(?:\.?\/|[a-z]:\\)(?:.*[/\\])?/i, '');

export function chatApi(host: Host, names: string[], warn: (warning: string) => void): ChatApi {
  const caller =
    (name: string) =>
    async (args: unknown = {}) =>
      resultOf(await host.ask({ kind: 'tool', name, json: JSON.stringify(args, refuseUnsendable) }));
  const query = async (sql: unknown, ...values: unknown[]): Promise<unknown> =>
    parseExactly(
      await host.ask({
        kind: 'query',
        sql: String(sql),
        json: JSON.stringify(values.flat(), refuseUnsendable),
      }),
    );
  return {
    // Any name can be called, and main says what is wrong with one that is no tool.
    tools: new Proxy(Object.fromEntries(names.map((name) => [name, caller(name)])), {
      get: (known, name) =>
        typeof name !== 'string' || /^(then|toJSON|inspect)$/.test(name)
          ? undefined
          : (known[name] ?? caller(name)),
    }),
    query,
    files: {
      list: async () => parseExactly(await host.ask({ kind: 'list' })),
      async read(name, encoding) {
        const bytes = Buffer.from((await host.ask({ kind: 'read', name: nameOf(name) })) as Uint8Array);
        return encoding ? bytes.toString(encoding) : bytes;
      },
      text: (name) => host.ask({ kind: 'text', name: nameOf(name) }),
      async write(name, data) {
        const bytes = bytesOf(data instanceof Blob ? await host.pending.track(data.arrayBuffer()) : data);
        return parseExactly(await host.ask({ kind: 'write', name: nameOf(name), bytes }));
      },
    },
    chart: async (spec) => {
      const drawing = import('./draw-chart').then(({ drawChart }) => drawChart(spec, query, warn));
      return Buffer.from(await host.pending.track(drawing));
    },
    fetch() {
      throw new Error('A script has no network. Use a server’s tool, through tools.');
    },
  };
}
