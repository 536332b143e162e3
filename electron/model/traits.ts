import type { ProviderType } from '#shared/model/provider-kinds';
import { ANTHROPIC_ADDRESS, type ChatModel } from '#shared/model/providers';
import { type Effort, EFFORTS } from '#shared/settings/settings';
import { WEB_TOOLS, type WebTool } from '#shared/chat/web';
import type { ModelOverrides } from '../store/settings/provider-schema';
import { type ClaudeModel, readClaudeId } from './claude-id';
import type { Provider } from './providers/providers';

export const DEFAULT_MODEL = 'claude-opus-5-6';

/** What an endpoint has said of a model, in its list or by refusing a request. Whatever is absent, it has not said. */
export interface ModelFacts extends ModelOverrides {
  efforts?: Effort[];
  toolChanges?: boolean;
  /** What its list says of the API's own search, and so of its fetch. */
  hasWeb?: boolean;
  refusedWeb?: WebTool[];
  /** It takes the cache mark only on a block, as a gateway in front of Bedrock or Vertex does. */
  cachesByBlock?: boolean;
  streamsArguments?: boolean;
  /** The organisation's retention rule does not allow it. */
  isBarred?: boolean;
  /** How the person can get a larger window, where that is theirs to set. */
  windowAdvice?: string;
  /** It runs from a file of weights, so whatever it is called, it is not Claude. */
  isLocal?: boolean;
}

/** What a model accepts, at one provider. */
export interface ModelTraits extends ChatModel {
  claude?: ClaudeModel;
  window: number;
  windowIsGuess: boolean;
  /** The window by the endpoint's own word, whatever the person's override says. */
  servedWindow?: number;
  windowAdvice?: string;
  maxOutput: number;
  requestBytes: number;
  adaptiveThinking: boolean;
  /** It may think although it was not asked to, out of the tokens that its answer has. */
  thinksUnasked: boolean;
  /** Tool changes can be appended to the conversation, which keeps the cache and the thinking. */
  toolChanges: boolean;
  /** A call's arguments can be asked for as they are written. */
  streamsArguments: boolean;
  isBarred: boolean;
  /** Thinking is refused if anything before it has changed. */
  checksPrefix: boolean;
  /** Where the cache mark goes: on the request, or where that is not taken, on its last block. */
  caching?: 'request' | 'block';
  webTools: WebTool[];
  refusedWeb: WebTool[];
  images: boolean;
  pdfs: boolean;
  /** The most images, and the most PDF pages, in one request. */
  mediaLimit: number;
}

const LONGEST_REPLY = 64_000;
const GUESSED_WINDOW = 200_000;
const ANTHROPIC_REQUEST_BYTES = 128_000_000;
/** For `anthropic`, at any address but Anthropic's own. */
const REQUEST_BYTES: Record<ProviderType, number> = {
  anthropic: 32_000_000,
  bedrock: 20_000_000,
  vertex: 30_000_000,
  foundry: 32_000_000,
};

const WEB_TOOLS_AT: Record<ProviderType, readonly WebTool[]> = {
  anthropic: WEB_TOOLS,
  bedrock: [],
  vertex: ['web_search'],
  foundry: WEB_TOOLS,
};

function maxOutputOf(version: number): number {
  if (version >= 4.5) return LONGEST_REPLY;
  return version >= 4 ? 32_000 : 8_192;
}

function effortsOf(version: number): Effort[] {
  return version < 4.6 ? [] : EFFORTS.filter((effort) => effort !== 'xhigh' || version >= 4.7);
}

/** The endpoint's own answers come first, the id fills the gaps, and the person's overrides have the last word. */
export function traitsOf(
  provider: Pick<Provider, 'name' | 'type' | 'destination' | 'models'>,
  id: string,
  answers: ModelFacts,
): ModelTraits {
  const overrides = Object.entries<unknown>(provider.models[id] ?? {}).filter(
    ([, value]) => value !== undefined,
  );
  const facts: ModelFacts = { ...answers, ...Object.fromEntries(overrides) };
  const claude = facts.isLocal
    ? undefined
    : (readClaudeId(facts.sameAs ?? id) ?? readClaudeId(facts.name ?? ''));
  const { version = 0, family = '' } = claude ?? {};
  const topLine = family === 'fable' || family === 'mythos';
  const checksPrefix = version >= (topLine ? 5.1 : 5.5);
  const isBehindCloud = provider.type === 'bedrock' || provider.type === 'vertex';
  // A gateway that renames models also rewrites requests, and may drop an appended tool change without a word.
  const passesBetas = !isBehindCloud && claude !== undefined && id.startsWith(claude.id);
  const { refusedWeb = [], tools: takesTools = true } = facts;
  const hasWeb = facts.hasWeb ?? (provider.type === 'anthropic' ? passesBetas : claude !== undefined);
  const isLong = version >= 5 || (version >= 4.6 && family !== 'haiku');
  const window = facts.window ?? (isLong ? 1_000_000 : GUESSED_WINDOW);
  const name = facts.name ?? (claude && readClaudeId(id) ? claude.name : id);
  return {
    provider: provider.name,
    id,
    name,
    speaker: claude ? 'Claude' : name,
    claude,
    window,
    windowIsGuess: facts.window === undefined && !claude,
    servedWindow: answers.window,
    windowAdvice: facts.windowAdvice,
    maxOutput: Math.min(LONGEST_REPLY, Math.ceil(window / 2), facts.maxOutput ?? maxOutputOf(version)),
    requestBytes:
      facts.requestBytes ??
      (provider.destination === ANTHROPIC_ADDRESS ? ANTHROPIC_REQUEST_BYTES : REQUEST_BYTES[provider.type]),
    adaptiveThinking: facts.thinking ?? version >= 4.6,
    thinksUnasked: !claude || version === 0 || version >= 5,
    efforts: facts.efforts ?? effortsOf(version),
    takesTools,
    webTools: WEB_TOOLS_AT[provider.type].filter(
      (tool) => hasWeb && takesTools && !refusedWeb.includes(tool),
    ),
    refusedWeb,
    toolChanges:
      facts.toolChanges ??
      (passesBetas && (checksPrefix || topLine || (family === 'opus' && version >= 4.8))),
    streamsArguments: facts.streamsArguments ?? claude !== undefined,
    isBarred: facts.isBarred ?? false,
    checksPrefix: checksPrefix || version === 0,
    caching:
      (facts.caching ?? claude !== undefined)
        ? isBehindCloud || facts.cachesByBlock
          ? 'block'
          : 'request'
        : undefined,
    images: facts.images ?? true,
    pdfs: facts.pdfs ?? claude !== undefined,
    mediaLimit: window >= 1_000_000 ? 600 : 100,
  };
}
