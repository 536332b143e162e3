import type { BetaContentBlockParam } from '@anthropic-ai/sdk/resources/beta/messages/messages';
import type { Prose, Segment } from '#shared/chat/chat';
import { Emitter } from '#shared/base/emitter';
import { type OnProse, StreamedReply } from '../../model/api/reply';
import type { WebBefore } from '../../store/entries/entry';
import { segmentsOf } from '../web/segments';

/** The replies that are on screen but not yet in their chats. */
export class Streams {
  readonly grew = new Emitter<{ chatId: string; delta: Prose & { index: number } }>();
  /** For any change but more words at the end. */
  readonly reshaped = new Emitter<{ chatId: string; segments: Segment[] }>();
  readonly ended = new Emitter<string>();
  readonly #live = new Map<string, () => Segment[]>();

  soFar(chatId: string): Segment[] {
    return this.#live.get(chatId)?.() ?? [];
  }

  begin(chatId: string, webBefore?: WebBefore): StreamedReply {
    let last: { block: number; index: number } | undefined;
    const read = (): Segment[] => {
      // A call has its card only once the reply is saved.
      const blocks = (reply.blocks as BetaContentBlockParam[]).filter(({ type }) => type !== 'tool_use');
      return segmentsOf({ id: 0, blocks, webBefore, unanswered: 'running', growing: reply.growing });
    };
    const reshape = (segments = read()): void => {
      last = undefined;
      this.reshaped.emit({ chatId, segments });
    };
    const grow: OnProse = (block, prose) => {
      if (block !== reply.blocks.length - 1) return reshape();
      if (last?.block !== block) {
        // A block's first words may begin a segment, or go on with one.
        const segments = read();
        const end = segments.at(-1);
        if (end?.type === prose.type) end.text = end.text.slice(0, -prose.text.length);
        reshape(segments);
        last = { block, index: segments.length - 1 };
      }
      this.grew.emit({ chatId, delta: { ...prose, index: last.index } });
    };
    const reply: StreamedReply = new StreamedReply(grow, reshape);
    this.#live.set(chatId, read);
    return reply;
  }

  end(chatId: string): void {
    if (this.#live.delete(chatId)) this.ended.emit(chatId);
  }
}
