import { z } from 'zod';
import { KEY_HEADERS, PROVIDER_TYPES } from '#shared/model/provider-kinds';
import { keyword, optional, parseCount } from './values';

const text = optional(z.string('must be text in quotes').trim().optional()).optional();
const flag = optional(z.boolean('must be true or false').optional()).optional();
const amount = z.preprocess(
  (value) => (typeof value === 'string' ? (parseCount(value) ?? value) : (value ?? undefined)),
  z.int('must be a whole number, such as 32768').positive('must be above zero').optional(),
);

const rate = z.preprocess(
  (value) =>
    typeof value === 'string' && /^\s*\$?\d*\.?\d+\s*$/.test(value)
      ? Number(value.replace('$', ''))
      : (value ?? undefined),
  z.number('must be dollars per million tokens, such as 2.5').nonnegative('cannot be below zero').optional(),
);

/** A misspelt "address" would otherwise send chats to the wrong place without a word. */
function only<Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<z.output<z.ZodObject<Shape>>> {
  return z.strictObject(shape, {
    error: (issue) => {
      if (issue.code !== 'unrecognized_keys') return 'must be an object, between { and }';
      const [key = ''] = issue.keys;
      return /key|token/i.test(key) && 'address' in shape
        ? `cannot hold "${key}": enter a key in Settings, which keeps it in the keychain`
        : `has no setting "${key}". It takes ${Object.keys(shape).join(', ')}`;
    },
  });
}

const modelOverrides = only({
  name: text,
  /** For an alias: the id of the model behind it. */
  sameAs: text,
  window: amount,
  maxOutput: amount,
  requestBytes: amount,
  tools: flag,
  images: flag,
  pdfs: flag,
  thinking: flag,
  caching: flag,
  price: optional(
    only({ input: rate, output: rate, cacheRead: rate, cacheWrite: rate }).optional(),
  ).optional(),
});

const models = z.preprocess(
  // A plain list of ids is taken too.
  (value) => (Array.isArray(value) ? Object.fromEntries(value.map((id) => [String(id), {}])) : (value ?? {})),
  z.record(z.string(), optional(modelOverrides, {}), 'must be an object of ids and their overrides'),
);

export const providerConfig = only({
  type: optional(keyword(PROVIDER_TYPES), 'anthropic'),
  title: text,
  address: text,
  headers: optional(
    z.record(
      z.string(),
      z.union([z.string(), z.number()], 'must be text in quotes').transform(String),
      'must be an object of names and values',
    ),
    {},
  ),
  auth: optional(keyword(KEY_HEADERS), 'both'),
  workspace: text,
  region: text,
  project: text,
  profile: text,
  models,
});

export type ProviderConfig = z.output<typeof providerConfig>;
export type ModelOverrides = z.output<typeof modelOverrides>;
