import type {
  BetaContentBlockParam,
  BetaMessageParam,
  BetaTool,
} from '@anthropic-ai/sdk/resources/beta/messages/messages';
import type { PromptMessage } from '#shared/chat/chat';
import type { BlobId, Block, MediaBlock } from '#shared/content/content';
import { isBlank } from '#shared/text/format';
import { DEFAULT_PROVIDER } from '#shared/model/providers';
import { type ApiBlock, inFormFor, leftOut, toApiBlock } from '../../model/api/blocks';
import { withoutServer } from '../../model/api/reply';
import { quote } from '../../content/quoting';
import type { ModelTraits } from '../../model/traits';
import type { Blobs } from '../../store/blobs';
import type { ApiTool, AssistantMessage, Entry, Setup, Path } from '../../store/entries/entry';
import { handlingOf } from '../../store/entries/reply-blocks';
import { WebHistory } from '../web/history';
import { applyToolChange, byName, isMedia, lastMessage, toolChangeBetween } from './history';
import { lateInstructions, quoteNews } from './system-prompt';

export interface SentMedia {
  /** Where it is in the request, as the API's errors name it. */
  path: string;
  position: number;
  /** What the person knows it by. */
  name: string;
  /** As base64. */
  bytes: number;
  block: MediaBlock;
}

export const isThinking = ({ type }: { type: string }): boolean =>
  type === 'thinking' || type === 'redacted_thinking';
const text = (words: string): Block[] => (isBlank(words) ? [] : [{ type: 'text', text: words }]);

/** Thinking goes back only to the provider that signed it, and only to the kind of model that wrote it. */
function canReadThinking(
  { provider = DEFAULT_PROVIDER, speaker, model, blocks }: AssistantMessage,
  reader: ModelTraits,
): boolean {
  if (provider !== reader.provider) return false;
  const isSigned = blocks.every((block) => block.type !== 'thinking' || block.signature !== '');
  return reader.claude ? isSigned && (!speaker || model === reader.id) : model === reader.id;
}

function leadingPinBlocks(visible: Path, { pinned = [] }: Setup): number {
  const first = visible.find((entry) => lastMessage([entry]));
  let blocks = 0;
  for (const attachment of first?.kind === 'user' ? first.attachments : []) {
    if (!pinned.includes(attachment.id)) break;
    blocks += attachment.blocks.length;
  }
  return blocks;
}

const WITHHELD =
  '[This is left out, since it held a note that has been deleted, or text from a chat or a project that is now out of reach.]';

function withoutCalls(entry: Entry, ids: string[] = []): Entry {
  if (ids.length > 0 && entry.kind === 'results') {
    const results = entry.results.map((one) =>
      ids.includes(one.toolUseId) ? { ...one, blocks: text(WITHHELD) } : one,
    );
    return { ...entry, results };
  }
  if (ids.length === 0 || entry.kind !== 'assistant') return entry;
  const blocks = entry.blocks.map((one) =>
    one.type === 'tool_use' && ids.includes(one.id) ? { ...one, input: {} } : one,
  );
  return { ...entry, blocks };
}

/** Unless a tool asks for it, nothing of a long argument arrives until all of it does. */
export const toolFor = ({ streamsArguments }: ModelTraits, tool: ApiTool): BetaTool =>
  streamsArguments ? { ...tool, eager_input_streaming: true } : tool;

/** What Claude sees of a path, as the API's messages. */
export class MessageList {
  readonly #names = new Map<Block, string>();
  readonly #toolNames = new Map<string, string>();
  readonly #messages: BetaMessageParam[] = [];
  readonly media: SentMedia[] = [];
  /** How many of the first message's blocks are pinned files. */
  readonly pinnedBlocks: number;
  readonly lost = new Set<BlobId>();
  /** The calls that have a result. Only a repair can leave one without, or a result without its call. */
  readonly #answered = new Set<string>();
  #mediaSeen = 0;
  /** The entry that is being added. */
  #entryId = 0;
  /** For each lost file, the entry that recorded it. A copy that is attached after that is sent. */
  readonly #lostAt: Map<BlobId, number>;
  #announced: Map<string, ApiTool>;
  /** The same map as `#announced`, unless a change is waiting. */
  #current: Map<string, ApiTool>;
  readonly #refusedMedia: Set<number>;
  /** Thinking in entries before this one is left out. */
  readonly #thinkingFrom: number;
  readonly #web: WebHistory;

  constructor(
    visible: Path,
    private readonly setup: Entry<Setup>,
    private readonly traits: ModelTraits,
    private readonly blobs: Blobs,
  ) {
    const refusals = visible.filter((entry) => entry.kind === 'refusal');
    this.#web = new WebHistory(visible, traits.provider);
    this.pinnedBlocks = leadingPinBlocks(visible, setup);
    this.#announced = this.#current = byName(setup.tools);
    this.#refusedMedia = new Set(
      refusals.flatMap((refusal) => (refusal.what === 'media' ? refusal.positions : [])),
    );
    this.#lostAt = new Map(
      refusals.flatMap((refusal) =>
        refusal.what === 'missing' ? refusal.blobs.map((blob) => [blob, refusal.id] as const) : [],
      ),
    );
    // A rebuild, or a block left out, alters what earlier thinking was signed over.
    const invalidating = refusals.filter(
      ({ what }) => what === 'thinking' || (what !== 'tool-changes' && traits.checksPrefix),
    );
    this.#thinkingFrom = Math.max(traits.checksPrefix ? setup.id : 0, invalidating.at(-1)?.id ?? 0);
    for (const entry of visible)
      if (entry.kind === 'results') for (const { toolUseId } of entry.results) this.#answered.add(toolUseId);
    for (const entry of visible) this.#add(withoutCalls(entry, setup.withheld));
  }

  messages(): BetaMessageParam[] {
    return this.#messages.concat(this.#toolChanges() ?? []);
  }

  #add(entry: Entry): void {
    this.#entryId = entry.id;
    switch (entry.kind) {
      case 'summary':
        return this.#user(
          text(
            `The conversation so far, summarised to make room. Carry on from it.\n${quote('summary', {}, entry.text)}`,
          ),
        );
      case 'user': {
        const attached: Block[] = [];
        for (const { name, blocks } of entry.attachments) {
          this.#name(blocks, name);
          attached.push(...blocks);
        }
        return this.#user(attached.concat(text(entry.text)));
      }
      case 'prompt':
        for (const { blocks } of entry.messages) this.#name(blocks, `the prompt ${entry.name}`);
        return entry.messages.forEach((message) => this.#promptMessage(message));
      case 'assistant':
        return this.#reply(entry);
      case 'results': {
        for (const { toolUseId, blocks } of entry.results)
          this.#name(blocks, `the result of ${this.#toolNames.get(toolUseId) ?? 'a tool'}`);
        if (!this.traits.takesTools || entry.results.some(({ toolUseId }) => !this.#toolNames.has(toolUseId)))
          return this.#user(entry.results.flatMap(({ blocks }) => [...text('[Tool result]'), ...blocks]));
        const content = entry.results.map(({ toolUseId, isError, blocks }, index) => ({
          type: 'tool_result' as const,
          tool_use_id: toolUseId,
          content: this.#convert(blocks, `content.${index}.content`),
          ...(isError && { is_error: true }),
        }));
        return void this.#messages.push({ role: 'user', content });
      }
      case 'notice':
        return entry.isGap && this.#user(text('[One or more messages were lost here.]'));
      case 'instructions':
        // Never in a system message, where a server's words would carry our authority.
        return entry.id > this.setup.id ? this.#user(text(lateInstructions(entry))) : undefined;
      case 'tool-change':
        if (entry.id < this.setup.id) return;
        this.#current = new Map(this.#current);
        return applyToolChange(this.#current, entry);
      default:
    }
  }

  #name(blocks: Block[], name: string): void {
    for (const block of blocks) if (isMedia(block)) this.#names.set(block, name);
  }

  /** A model that takes no tools is told of earlier calls in words. */
  #reply(entry: Entry<AssistantMessage>): void {
    const keepsThinking = entry.id > this.#thinkingFrom && canReadThinking(entry, this.traits);
    const kept = this.#web.blocksOf(entry).filter((block) => keepsThinking || !isThinking(block));
    const content = kept.map((block): BetaContentBlockParam => {
      if (block.type !== 'tool_use') return block;
      this.#toolNames.set(block.id, withoutServer(block.name));
      return this.traits.takesTools && this.#answered.has(block.id)
        ? block
        : { type: 'text', text: handlingOf(block).plain ?? '' };
    });
    this.#assistant(content);
  }

  #user(own: Block[]): void {
    const isFirst = this.#messages.length === 0;
    const blocks = isFirst ? own.toSpliced(this.pinnedBlocks, 0, ...text(quoteNews(this.setup.news))) : own;
    if (blocks.length > 0) this.#messages.push({ role: 'user', content: this.#convert(blocks, 'content') });
  }

  #assistant(content: BetaContentBlockParam[]): void {
    if (content.every(isThinking)) return;
    // A prompt may open with Claude's words, and the news comes before them.
    this.#user([]);
    const changes = this.#toolChanges();
    if (changes) {
      this.#messages.push(changes);
      this.#announced = this.#current;
    }
    this.#messages.push({ role: 'assistant', content });
  }

  /** The API takes images and documents from the user only, so an assistant's follow in a message of their own. */
  #promptMessage({ role, blocks }: PromptMessage): void {
    if (role === 'user') return this.#user(blocks);
    const media = blocks.filter(isMedia);
    const words = blocks.filter((block) => !isMedia(block));
    this.#assistant(
      this.#convert(words.length > 0 ? words : text('[An image or document, which follows.]'), 'content'),
    );
    if (media.length > 0) this.#user([...text('[This was part of your last message.]'), ...media]);
  }

  /** A system message must follow a user message and precede none, so changes wait for the next reply. */
  #toolChanges(): BetaMessageParam | undefined {
    if (this.#announced === this.#current || this.#messages.at(-1)?.role !== 'user') return undefined;
    const change = toolChangeBetween(this.#announced, this.#current);
    return (
      change && {
        role: 'system',
        content: [
          ...change.removed.map((name) => ({
            type: 'tool_removal' as const,
            tool: { type: 'tool_reference' as const, name },
          })),
          ...change.added.map((definition) => ({
            type: 'tool_addition' as const,
            tool: { type: 'tool_definition' as const, definition: toolFor(this.traits, definition) },
          })),
        ],
      }
    );
  }

  #convert(blocks: Block[], within: string): ApiBlock[] {
    return blocks.map((stored, index) => {
      const position = isMedia(stored) ? this.#mediaSeen++ : NaN;
      const block = inFormFor(this.traits, stored);
      if ('blob' in block && this.#isLost(block.blob)) return leftOut(block, 'its stored copy is missing');
      if (!isMedia(block)) return toApiBlock(block, this.traits, this.blobs);
      if (this.#refusedMedia.has(position)) return leftOut(block, 'the API would not take it');
      const converted = toApiBlock(block, this.traits, this.blobs);
      if (converted.type !== 'text' && 'data' in converted.source)
        this.media.push({
          path: `messages.${this.#messages.length}.${within}.${index}`,
          position,
          block,
          name: this.#names.get(block) ?? '',
          bytes: converted.source.data.length,
        });
      // The API wants citations on for all documents or for none, and they are on for fetched pages.
      const cites = converted.type === 'document' && this.setup.web?.some(({ name }) => name === 'web_fetch');
      return cites ? { ...converted, citations: { enabled: true } } : converted;
    });
  }

  #isLost(blob: BlobId): boolean {
    if (this.#entryId < (this.#lostAt.get(blob) ?? 0)) return true;
    if (!this.blobs.has(blob)) this.lost.add(blob);
    return this.lost.has(blob);
  }
}
