import type {
  BetaContentBlock,
  BetaMessageDeltaUsage,
  BetaRawContentBlockDelta,
  BetaRawMessageStreamEvent,
} from '@anthropic-ai/sdk/resources/beta/messages/messages';
import type { Prose, Usage } from '#shared/chat';
import { asObject, asString, tryParseJson } from '#shared/json';

export type OnProse = (index: number, prose: Prose) => void;

/**
 * A reply, assembled from its stream. The SDK's own helper is not used, because it repairs cut-off
 * tool input into a smaller valid object.
 */
export class StreamedReply {
  readonly blocks: BetaContentBlock[] = [];
  readonly usage: Usage = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
  stopReason = 'end_turn';
  explanation?: string;
  complete = false;
  /** A tool call's input was not whole JSON. */
  hasBrokenCall = false;
  readonly #inputJson = new Map<number, string>();

  constructor(private readonly onProse?: OnProse) {}

  get text(): string {
    return this.blocks.flatMap((block) => (block.type === 'text' ? [block.text] : [])).join('\n\n');
  }

  add(event: BetaRawMessageStreamEvent): void {
    switch (event.type) {
      case 'message_start':
        return this.#count(event.message.usage);
      case 'content_block_start': {
        const block = event.content_block;
        this.blocks[event.index] = block;
        if (block.type === 'text' && block.text)
          this.onProse?.(event.index, { type: 'text', text: block.text });
        return;
      }
      case 'content_block_delta':
        return this.#extend(event.index, event.delta);
      case 'message_delta':
        this.stopReason = event.delta.stop_reason ?? this.stopReason;
        this.explanation = asString(asObject(event.delta.stop_details).explanation);
        return this.#count(event.usage);
      case 'message_stop':
        return this.#finish();
      default:
    }
  }

  #extend(index: number, delta: BetaRawContentBlockDelta): void {
    const block = this.blocks[index];
    if (delta.type === 'text_delta' && block?.type === 'text') {
      block.text += delta.text;
      this.onProse?.(index, { type: 'text', text: delta.text });
    } else if (delta.type === 'thinking_delta' && block?.type === 'thinking') {
      block.thinking += delta.thinking;
      this.onProse?.(index, { type: 'thinking', text: delta.thinking });
    } else if (delta.type === 'signature_delta' && block?.type === 'thinking') {
      block.signature = delta.signature;
    } else if (delta.type === 'citations_delta' && block?.type === 'text') {
      block.citations = [...(block.citations ?? []), delta.citation];
    } else if (delta.type === 'input_json_delta') {
      this.#inputJson.set(index, (this.#inputJson.get(index) ?? '') + delta.partial_json);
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

  #count(usage?: Partial<BetaMessageDeltaUsage>): void {
    this.usage.input = usage?.input_tokens ?? this.usage.input;
    this.usage.output = usage?.output_tokens ?? this.usage.output;
    this.usage.cacheRead = usage?.cache_read_input_tokens ?? this.usage.cacheRead;
    this.usage.cacheWrite = usage?.cache_creation_input_tokens ?? this.usage.cacheWrite;
  }
}
