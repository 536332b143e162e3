import { type Effort, EFFORTS } from '#shared/settings';
import type { ModelInfo } from '@anthropic-ai/sdk/resources/models';

export const DEFAULT_MODEL = 'claude-opus-5-6';

/** What a model accepts. */
export interface ModelTraits {
  id: string;
  window: number;
  maxOutput: number;
  adaptiveThinking: boolean;
  efforts: Effort[];
  /** Tool changes can be appended to the conversation, which keeps the cache and the thinking. */
  toolChanges: boolean;
  /** Thinking is refused if anything before it has changed. */
  checksPrefix: boolean;
  caching: boolean;
  images: boolean;
  pdfs: boolean;
  /** The most images, and the most PDF pages, in one request. */
  mediaLimit: number;
}

const LONGEST_REPLY = 64_000;

/** `claude-opus-4-8` is 4.8, `claude-haiku-4-5-20251001` is 4.5, and another maker's model is 0. */
function generation(id: string): number {
  const [, major = 0, minor = 0] = /^claude-(?:[a-z]+-)?(\d{1,2})(?:-(\d{1,2})(?!\d))?/.exec(id) ?? [];
  return Number(`${major}.${minor}`);
}

/** The model list says nothing of tool changes or the prefix check, so those come from the name. */
export function traitsOf(id: string, info?: Partial<ModelInfo>): ModelTraits {
  const version = generation(id);
  const isClaude = version > 0;
  const topLine = /^claude-(fable|mythos)/.test(id);
  const checksPrefix = version >= (topLine ? 5.1 : 5.5);
  const window = info?.max_input_tokens ?? (version >= 5 ? 1_000_000 : 200_000);
  // Compatible endpoints may list a model with only some of its capabilities.
  const can: { [Name in 'image_input' | 'pdf_input']?: { supported: boolean } } & {
    effort?: Partial<Record<Effort, { supported: boolean } | null>>;
    thinking?: { types?: { adaptive?: { supported: boolean } } };
  } = info?.capabilities ?? {};
  return {
    id,
    window,
    maxOutput: Math.min(LONGEST_REPLY, info?.max_tokens ?? (version >= 4.5 ? LONGEST_REPLY : 8_192)),
    adaptiveThinking: can.thinking?.types?.adaptive?.supported ?? version >= 4.6,
    efforts: EFFORTS.filter((effort) => can.effort?.[effort]?.supported),
    toolChanges: checksPrefix || topLine || (id.startsWith('claude-opus') && version >= 4.8),
    checksPrefix: checksPrefix || !isClaude,
    caching: isClaude,
    images: can.image_input?.supported ?? true,
    pdfs: can.pdf_input?.supported ?? isClaude,
    mediaLimit: window >= 1_000_000 ? 600 : 100,
  };
}
