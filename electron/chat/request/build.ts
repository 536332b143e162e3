import type { Note } from '#shared/chat/memory';
import type { BlobId } from '#shared/content/content';
import type { Effort } from '#shared/settings/settings';
import { quoteNotes } from '../../context/notes';
import type { MessagesRequest } from '../../model/api/stream';
import type { ModelTraits } from '../../model/traits';
import type { Blobs } from '../../store/blobs';
import type { Path, Setup } from '../../store/entries/entry';
import { withCacheMarks } from './cache-marks';
import { lastOf, sinceSummary } from './history';
import { MessageList, type SentMedia, toolFor } from './message-list';
import { quoteCustom } from './system-prompt';

export interface BuiltRequest {
  request: MessagesRequest;
  media: SentMedia[];
  /** Files that this request is the first to find missing. */
  lost: BlobId[];
}

const TOOL_CHANGES_BETA = 'inline-tools-2026-09-15';

/** A request is a pure function of the active path, which must hold a setup, of the notes that this names, and of what the model accepts. */
export function buildRequest(
  path: Path,
  traits: ModelTraits,
  blobs: Blobs,
  notesOf: (setup: Setup) => Note[],
  effort?: Effort,
): BuiltRequest {
  const visible = sinceSummary(path);
  const setup = lastOf(visible, 'setup');
  if (!setup) throw new Error('The conversation has no setup entry.');
  const list = new MessageList(visible, setup, traits, blobs);
  const messages = list.messages();
  const system = [
    setup.system,
    `${quoteCustom(setup.custom)}\n\n${quoteNotes(notesOf(setup))}`.trim(),
  ].flatMap((text) => (text ? [{ type: 'text' as const, text }] : []));
  const tools = [...setup.tools.map((tool) => toolFor(traits, tool)), ...(setup.web ?? [])];
  const request: MessagesRequest = {
    model: traits.id,
    max_tokens: traits.maxOutput,
    ...withCacheMarks({ system, messages }, list.pinnedBlocks, traits.caching),
    ...(tools.length > 0 && { tools }),
    ...(traits.adaptiveThinking && { thinking: { type: 'adaptive', display: 'summarized' } }),
    ...(effort && { output_config: { effort } }),
    ...(messages.some(({ role }) => role === 'system') && { betas: [TOOL_CHANGES_BETA] }),
  };
  return { request, media: list.media, lost: [...list.lost] };
}
