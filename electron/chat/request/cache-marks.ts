import type {
  BetaMessageParam,
  BetaTextBlockParam,
} from '@anthropic-ai/sdk/resources/beta/messages/messages';
import type { ModelTraits } from '../../model/traits';

export interface Prompt {
  system: BetaTextBlockParam[];
  messages: BetaMessageParam[];
}

const MARK = { cache_control: { type: 'ephemeral' } } as const;

/**
 * The API caches a request up to each of its marks, and takes four. Two are for this chat: its end, and the end of the
 * request before it, since a mark looks back only 20 blocks and a cited answer has more. Two are for other chats to
 * share: the tools with the system prompt, and then the pinned files, or else the person's instructions.
 */
export function withCacheMarks(
  { system, messages }: Prompt,
  pinnedBlocks: number,
  caching: ModelTraits['caching'],
): Prompt & Partial<typeof MARK> {
  if (!caching) return { system, messages };
  const marked = [...messages];
  const mark = (position: number, place = -1): void => {
    const message = marked[position];
    if (!Array.isArray(message?.content)) return;
    const chosen = place < 0 ? message.content.length - 1 : place;
    const content = message.content.map((block, index) => (index === chosen ? { ...block, ...MARK } : block));
    // A message never ends with thinking, the one kind of block that takes no mark.
    marked[position] = { ...message, content } as BetaMessageParam;
  };
  if (pinnedBlocks > 0) mark(0, pinnedBlocks - 1);
  mark(messages.findLastIndex(({ role }) => role === 'assistant') - 1);
  if (caching === 'block') mark(messages.length - 1);
  return {
    system: system.map((block, index) => (index === 0 || pinnedBlocks === 0 ? { ...block, ...MARK } : block)),
    messages: marked,
    ...(caching === 'request' && MARK),
  };
}
