import type {
  BetaContentBlock,
  BetaRawContentBlockDelta,
  BetaRawMessageStreamEvent,
} from '@anthropic-ai/sdk/resources/beta/messages/messages';
import type { ReplyUsage, Usage } from '#shared/model/spending';
import { Emitter } from '#shared/base/emitter';
import type { Prose } from '#shared/chat/chat';
import { asNumber, asObject, asString, tryParseJson } from '#shared/json/json';

export type StreamEvent = BetaRawMessageStreamEvent | { type: 'ping' };

export type OnProse = (index: number, prose: Prose) => void;

export const withoutServer = (alias: string): string => alias.replace(/^mcp__.+?__/, '');

/** Compatible endpoints leave out fields that are empty: llama.cpp a call's `input`, for one. */
function withEmptyFields(block: BetaContentBlock): BetaContentBlock {
  switch (block.type) {
    case 'text':
      return { ...block, text: orEmpty(block.text) };
    case 'thinking':
      return { ...block, thinking: orEmpty(block.thinking), signature: orEmpty(block.signature) };
    case 'tool_use':
      return { ...block, id: orEmpty(block.id), name: orEmpty(block.name), input: block.input ?? {} };
    default:
      return block;
  }
}

function orEmpty(value: unknown): string {
  return asString(value) ?? '';
}

/**
 * A reply, assembled from its stream. The SDK's own helper is not used, because it repairs cut-off
 * tool input into a smaller valid object.
 */
export class StreamedReply {
  readonly blocks: BetaContentBlock[] = [];
  readonly usage: Usage = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
  /** With what has been added to `usage`. The first counts the request. */
  readonly reported = new Emitter<ReplyUsage>();
  stopReason = 'end_turn';
  explanation?: string;
  complete = false;
  hasBegun = false;
  /** The model that answered, which a gateway's alias may hide. */
  model?: string;
  /** When the last event came, or before any, when the reply was asked for. */
  heardAt = Date.now();
  /** A tool call had no name, or its input was not whole JSON. */
  hasBrokenCall = false;
  /** The block that has begun and not ended. */
  growing?: BetaContentBlock;
  readonly #inputJson = new Map<number, string>();

  /** `onWeb` hears of each change in a search, a fetch or a citation. */
  constructor(
    private readonly onProse?: OnProse,
    private readonly onWeb?: () => void,
  ) {}

  get text(): string {
    const pieces = this.blocks.flatMap((block, index) => {
      if (block.type !== 'text') return [];
      const before = this.blocks[index - 1];
      // Citations cut one text into several blocks.
      return [before?.type === 'text' && (before.citations ?? block.citations) ? '' : '\n\n', block.text];
    });
    return pieces.slice(1).join('');
  }

  /** The call that is being written, and what has arrived of its arguments. */
  get writing(): { tool: string; json: string } | undefined {
    if (this.growing?.type !== 'tool_use') return undefined;
    return {
      tool: withoutServer(this.growing.name),
      json: this.#inputJson.get(this.blocks.length - 1) ?? '',
    };
  }

  add(event: StreamEvent): void {
    this.heardAt = Date.now();
    if (event.type === 'ping') return;
    const before = { ...this.usage };
    const requests = this.hasBegun ? 0 : 1;
    this.hasBegun = true;
    this.#take(event);
    const gain = (kind: keyof Usage): number => (this.usage[kind] ?? 0) - (before[kind] ?? 0);
    const added = {
      requests,
      input: gain('input'),
      output: gain('output'),
      cacheRead: gain('cacheRead'),
      cacheWrite: gain('cacheWrite'),
      searches: gain('searches'),
    };
    if (Object.values(added).some(Boolean)) this.reported.emit(added);
  }

  #take(event: BetaRawMessageStreamEvent): void {
    switch (event.type) {
      case 'message_start':
        this.model = asString(asObject(event.message).model);
        return this.#count(asObject(event.message).usage);
      case 'content_block_start':
        return this.#begin(asNumber(event.index) ?? this.blocks.length, withEmptyFields(event.content_block));
      case 'content_block_delta':
        return this.#extend(asNumber(event.index) ?? this.blocks.length - 1, event.delta);
      case 'content_block_stop':
        return this.#end(asNumber(event.index) ?? this.blocks.length - 1);
      case 'message_delta': {
        const delta = asObject(event.delta);
        this.stopReason = orEmpty(delta.stop_reason) || this.stopReason;
        this.explanation = asString(asObject(delta.stop_details).explanation) ?? this.explanation;
        return this.#count(event.usage);
      }
      case 'message_stop':
        return this.#finish();
      default:
    }
  }

  #begin(index: number, block: BetaContentBlock): void {
    this.blocks[index] = this.growing = block;
    if (block.type === 'text') this.#show(index, 'text', block.text);
    if (block.type === 'thinking') this.#show(index, 'thinking', block.thinking);
    if (block.type === 'tool_use' && !block.name) this.hasBrokenCall = true;
    // The API reports its searches only at the end, which a reply that is stopped never reaches.
    if (block.type === 'web_search_tool_result' && Array.isArray(block.content))
      this.usage.searches = (this.usage.searches ?? 0) + 1;
    if (/^(server_tool_use|web_\w+_result)$/.test(block.type)) this.onWeb?.();
  }

  #end(index: number): void {
    const block = this.blocks[index];
    this.growing = undefined;
    if (block?.type === 'server_tool_use')
      block.input = asObject(tryParseJson(this.#inputJson.get(index) ?? '') ?? block.input);
    if (block?.type === 'server_tool_use' || (block?.type === 'text' && block.citations)) this.onWeb?.();
  }

  #show(index: number, type: Prose['type'], text: string): void {
    if (text) this.onProse?.(index, { type, text });
  }

  #extend(index: number, delta: BetaRawContentBlockDelta): void {
    const block = this.blocks[index];
    if (delta.type === 'text_delta' && block?.type === 'text') {
      const text = orEmpty(delta.text);
      block.text += text;
      this.#show(index, 'text', text);
    } else if (delta.type === 'thinking_delta' && block?.type === 'thinking') {
      const text = orEmpty(delta.thinking);
      block.thinking += text;
      this.#show(index, 'thinking', text);
    } else if (delta.type === 'signature_delta' && block?.type === 'thinking') {
      block.signature = orEmpty(delta.signature);
    } else if (delta.type === 'citations_delta' && block?.type === 'text') {
      block.citations = [...(block.citations ?? []), delta.citation];
    } else if (delta.type === 'input_json_delta') {
      this.#inputJson.set(index, (this.#inputJson.get(index) ?? '') + orEmpty(delta.partial_json));
    }
  }

  #finish(): void {
    for (const [index, json] of this.#inputJson) {
      const block = this.blocks[index];
      if (!block || !('input' in block) || json.trim() === '') continue;
      block.input = tryParseJson(json);
      this.hasBrokenCall ||= block.input === undefined;
    }
    this.complete = true;
  }

  #count(usage: unknown): void {
    const counts = asObject(usage);
    this.usage.input = asNumber(counts.input_tokens) ?? this.usage.input;
    this.usage.output = asNumber(counts.output_tokens) ?? this.usage.output;
    this.usage.cacheRead = asNumber(counts.cache_read_input_tokens) ?? this.usage.cacheRead;
    this.usage.cacheWrite = asNumber(counts.cache_creation_input_tokens) ?? this.usage.cacheWrite;
    const searches = asNumber(asObject(counts.server_tool_use).web_search_requests);
    if (searches) this.usage.searches = searches;
  }
}
