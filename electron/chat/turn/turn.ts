import { callId } from '#shared/chat/calls';
import type { Notice } from '#shared/chat/chat';
import { LIMITS } from '#shared/base/limits';
import type { StreamedReply } from '../../model/api/reply';
import type { AssistantMessage } from '../../store/entries/entry';
import { saveIfPossible } from '../../store/sqlite/faults';
import type { Dispatch, RequestedCall } from '../../tools/dispatch';
import { appendInterrupted } from '../after-exit';
import { type Chat, failureNotice, notice } from '../chat';
import type { Job } from '../jobs';
import { webBefore } from '../web/history';
import { closeCalls } from './close-calls';
import { recordOf, type RequestFacts, toolUsesOf } from './record';
import type { Recorder, Replier } from './replier';
import type { Streams } from './streams';

const SAVE_STREAM_EVERY_MS = 400;

export interface TurnWorkers {
  replier: Replier;
  dispatch: Dispatch;
  streams: Streams;
}

/**
 * Claude's answer to one message: replies and their calls, until it is done, stopped or fails.
 *
 * The turn owns its rows. It alone writes the streaming row, whose presence tells the next launch that a turn was cut
 * short. It commits each reply together with its calls, and gives those calls their results.
 */
export class Turn implements Recorder {
  /** What the last reply asked for. */
  #calls: RequestedCall[] = [];
  /** The API paused the last reply, and goes on when it is sent back. */
  #isPaused = false;
  /** Text that is on screen and not yet in the chat. */
  #uncommitted = '';
  #savingStream?: NodeJS.Timeout;

  constructor(
    private readonly chat: Chat,
    private readonly job: Job,
    private readonly workers: TurnWorkers,
  ) {}

  /** Every way out passes through here. False if the turn failed. */
  async run(): Promise<boolean> {
    const { chat, job } = this;
    const ending = await this.#rounds().catch((error: unknown) =>
      job.signal.aborted ? notice('Stopped.', 'continue') : failureNotice(error),
    );
    await job.keep(() =>
      chat.store.transaction(() => {
        closeCalls(chat);
        appendInterrupted(chat.store, chat.id, this.#uncommitted);
        if (ending) chat.tell(ending);
        chat.store.unsent.clearStream(chat.id);
      }),
    );
    return ending?.tone !== 'error';
  }

  /** The text is saved as it comes, so that a crash loses little of it. */
  begin(): StreamedReply {
    const reply = this.workers.streams.begin(this.chat.id, webBefore(this.chat.path));
    let saved = '';
    const save = (): void => {
      if (reply.text !== saved) this.#saveStream(reply.text);
      saved = reply.text;
    };
    this.#savingStream = setInterval(() => saveIfPossible(save), SAVE_STREAM_EVERY_MS);
    return reply;
  }

  /** The reply stays on screen until it is saved. */
  async commit(reply: StreamedReply, facts: RequestFacts): Promise<void> {
    const { chat, job, workers } = this;
    const write = (): RequestedCall[] => {
      const { message, explanation } = recordOf(reply, facts, chat.path);
      const calls = message ? this.#appendWithCalls(message) : [];
      if (explanation) chat.tell(explanation);
      this.#saveStream('');
      return calls;
    };
    this.#uncommitted = reply.text;
    this.#isPaused = reply.stopReason === 'pause_turn';
    try {
      this.#calls = await job.keep(() => chat.store.transaction(write));
      this.#uncommitted = '';
    } finally {
      clearInterval(this.#savingStream);
      workers.streams.end(chat.id);
    }
  }

  /** Gives the notice to end on, if there is one. */
  async #rounds(): Promise<Notice | undefined> {
    const { chat, job, workers } = this;
    await job.keep(() => this.#saveStream(''));
    await workers.replier.getReady(chat, job);
    let pauses = 0;
    for (let round = 0; round < LIMITS.toolRoundsPerTurn; round++) {
      await workers.replier.reply(chat, job, this);
      if (this.#calls.length === 0) {
        if (!this.#isPaused) return undefined;
        if (++pauses <= LIMITS.pausesPerTurn) continue;
        return notice(`The reply has paused ${pauses} times, and is waiting for you.`, 'continue');
      }
      job.show({ kind: 'running-tools' });
      await workers.dispatch.runAll(this.#calls, job);
      job.signal.throwIfAborted();
      await job.keep(() => closeCalls(chat));
    }
    return notice(
      `${chat.scope.model.speaker} has used tools ${LIMITS.toolRoundsPerTurn} times in a row, and is waiting for you.`,
      'continue',
    );
  }

  #appendWithCalls(message: AssistantMessage): RequestedCall[] {
    const { id: chatId, store } = this.chat;
    const { id: entryId } = this.chat.append(message);
    return toolUsesOf(message).map(({ name, input }, position) => ({
      alias: name,
      call: store.calls.save({
        id: callId(entryId, position),
        chatId,
        entryId,
        origin: 'model',
        state: 'queued',
        ...this.workers.dispatch.translate(chatId, name, input),
      }),
    }));
  }

  #saveStream(text: string): void {
    this.chat.store.unsent.saveStream(this.chat.id, text);
  }
}
