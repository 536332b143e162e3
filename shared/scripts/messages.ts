// All that passes between a script and main. A script is not trusted, so main checks the shape of what it sends.
import { z } from 'zod';

const text = z.string();

const request = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('tool'), name: text.max(1_000), json: text }),
  /** `json` holds the values of its parameters. */
  z.object({ kind: z.literal('query'), sql: text, json: text }),
  z.object({ kind: z.literal('list') }),
  z.object({ kind: z.literal('read'), name: text }),
  z.object({ kind: z.literal('text'), name: text }),
  z.object({ kind: z.literal('write'), name: text, bytes: z.instanceof(Uint8Array) }),
]);
export type ScriptRequest = z.infer<typeof request>;

export const fromScript = z.discriminatedUnion('type', [
  /** Those that were made together. */
  z.object({ type: z.literal('requests'), requests: z.array(z.object({ id: z.int(), request })) }),
  z.object({ type: z.literal('log'), text }),
  z.object({
    type: z.literal('ended'),
    error: z.object({ message: text, line: z.int().optional() }).optional(),
  }),
]);
export type FromScript = z.infer<typeof fromScript>;
export type ScriptError = NonNullable<Extract<FromScript, { type: 'ended' }>['error']>;

/** Bytes, a file's text, or JSON, as the request calls for. */
export type ScriptAnswer = Uint8Array | string;

export type ToScript =
  | { type: 'run'; code: string; tools: string[] }
  | { type: 'answer'; id: number; answer: ScriptAnswer }
  | { type: 'refusal'; id: number; name: string; message: string }
  /** It has used no processor time for a while, and main owes it no answer. */
  | { type: 'idle' };
