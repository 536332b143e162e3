import type { BetaMessageParam } from '@anthropic-ai/sdk/resources/beta/messages/messages';
import type { BlobId } from '#shared/content/content';
import type { Effort } from '#shared/settings/settings';
import type { MessagesRequest } from '../../model/api/stream';
import type { ModelTraits } from '../../model/traits';
import type { Blobs } from '../../store/blobs';
import type { Path } from '../../store/entries/entry';
import { lastOf, sinceSummary } from './history';
import { MessageList, type SentMedia } from './message-list';

export interface BuiltRequest {
  request: MessagesRequest;
  media: SentMedia[];
  /** Files that this request is the first to find missing. */
  lost: BlobId[];
}

const TOOL_CHANGES_BETA = 'inline-tools-2026-09-15';

/** Where the request cannot carry the cache mark, its last block does. */
function withLastBlockMarked(messages: BetaMessageParam[]): BetaMessageParam[] {
  const position = messages.findLastIndex(({ role }) => role === 'user');
  const last = messages[position];
  if (last?.role !== 'user' || !Array.isArray(last.content)) return messages;
  const content = last.content.map((block, index, all) =>
    index < all.length - 1 ? block : { ...block, cache_control: { type: 'ephemeral' as const } },
  );
  return messages.with(position, { ...last, content });
}

/** A request is a pure function of the active path, which must hold a setup, and of what the model accepts. */
export function buildRequest(path: Path, traits: ModelTraits, blobs: Blobs, effort?: Effort): BuiltRequest {
  const visible = sinceSummary(path);
  const setup = lastOf(visible, 'setup');
  if (!setup) throw new Error('The conversation has no setup entry.');
  const list = new MessageList(visible, setup, traits, blobs);
  const messages = traits.caching === 'block' ? withLastBlockMarked(list.messages()) : list.messages();
  const tools = [...setup.tools, ...(setup.web ?? [])];
  const request: MessagesRequest = {
    model: traits.id,
    max_tokens: traits.maxOutput,
    system: setup.system,
    messages,
    ...(tools.length > 0 && { tools }),
    ...(traits.adaptiveThinking && { thinking: { type: 'adaptive', display: 'summarized' } }),
    ...(effort && { output_config: { effort } }),
    ...(traits.caching === 'request' && { cache_control: { type: 'ephemeral' } }),
    ...(messages.some(({ role }) => role === 'system') && { betas: [TOOL_CHANGES_BETA] }),
  };
  return { request, media: list.media, lost: [...list.lost] };
}
