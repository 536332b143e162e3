import type { Activity } from '#shared/chat/chat';
import { sameJson } from '#shared/json/json';
import { pause } from '../../base/pacing';
import { ApiError } from '../../model/api/api-error';
import { windowIn } from '../../model/lessons';
import type { Models } from '../../model/models';
import type { StreamedReply } from '../../model/api/reply';
import type { ModelTraits } from '../../model/traits';
import type { Servers } from '../../servers/servers';
import { notesIn } from '../memory/briefing';
import type { Chat } from '../chat';
import { growingCall } from '../files/growing';
import type { Job } from '../jobs';
import type { Briefing } from '../request/briefing';
import { type BuiltRequest, buildRequest } from '../request/build';
import { contextCost, estimateRequest } from '../request/cost';
import { reportLostFiles, trimMedia } from './left-out';
import type { RequestFacts } from './record';
import { workRoundRefusal } from './refusals';
import { waitToRetry } from './retry';
import { waitForServers, waitForToolLists } from './server-wait';
import { needsSummary, summarise } from './summaries';

const MOST_WORKAROUNDS = 25;
const SHORTEST_REPLY_TOKENS = 500;
/** After this long with nothing from the endpoint, the chat says so. */
const QUIET_MS = 15_000;
const WATCH_EVERY_MS = 250;

/** Where a reply goes: on screen while it streams, and then into the chat. */
export interface Recorder {
  begin: () => StreamedReply;
  commit: (reply: StreamedReply, facts: RequestFacts) => Promise<void>;
}

/** Gets replies out of the API: builds the request, retries, and works round what is refused. */
export class Replier {
  readonly #prepared = new WeakSet<Job>();

  constructor(
    private readonly models: Models,
    private readonly servers: Servers,
    private readonly briefing: Briefing,
  ) {}

  /** Once for each job: what fits, and what a request may hold, depend on what the provider says of the model. */
  async prepareModel(chat: Chat, job: Job): Promise<void> {
    if (this.#prepared.has(job)) return;
    this.#prepared.add(job);
    await this.models.prepare(
      () => chat.scope.model,
      job.signal,
      () => job.show({ kind: 'loading-model' }),
    );
    job.show({ kind: 'preparing' });
  }

  async getReady(chat: Chat, job: Job): Promise<void> {
    // The window is shown the message before a long chat is made into a request.
    await pause();
    await waitForServers(this.servers, job);
    await this.prepareModel(chat, job);
    await job.keep(() => chat.keepModel());
  }

  /** False if there was nothing to summarise. */
  async summarise(chat: Chat, job: Job, wishes: string): Promise<boolean> {
    await this.prepareModel(chat, job);
    return summarise(chat, this.models, job, wishes);
  }

  async reply(chat: Chat, job: Job, recorder: Recorder): Promise<void> {
    const { models, briefing } = this;
    let retries = 0;
    let workarounds = 0;
    let replyRoom: number | undefined;
    let summarised = needsSummary(chat, contextCost(chat, briefing)) && (await summarise(chat, models, job));
    for (;;) {
      job.show({ kind: 'replying' });
      await waitForToolLists(this.servers, job.signal);
      const built = await job.keep(() => (job.signal.aborted ? undefined : this.#build(chat)));
      job.signal.throwIfAborted();
      if (!built) continue;
      built.request.max_tokens = Math.min(built.request.max_tokens, replyRoom ?? Infinity);

      const { model } = chat.scope;
      const facts = { model, estimatedInput: estimateRequest(chat, briefing) };
      const reply = recorder.begin();
      const [streamed] = await Promise.allSettled([this.#stream(reply, model, built, job)]);
      await recorder.commit(reply, facts);
      if (streamed.status === 'fulfilled') return;

      const error: unknown = streamed.reason;
      if (!(error instanceof ApiError) || reply.text.trim()) throw error;
      if (error.isAboutRetention) {
        // So that Trefoil's own choice of a default passes it over.
        models.learn(model, { isBarred: true });
        throw error;
      }
      if (workarounds++ < MOST_WORKAROUNDS) {
        if (!error.isTooLong && workRoundRefusal({ ...built, chat, briefing, models, model }, error))
          continue;
        const window = error.isTooLong && windowIn(error, model);
        if (window) models.learn(model, { window });
        replyRoom = error.countsReply ? this.#roomForReply(chat, built) : undefined;
        if (replyRoom) continue;
      }
      // With no media to leave out, too many bytes are too many words.
      const needsRoom = error.isTooLong || error.isTooLarge;
      if (needsRoom && !summarised && (summarised = await summarise(chat, models, job))) continue;
      if (needsRoom)
        throw new ApiError(
          `The last message is too long for this model, even with the rest summarised. ${model.windowAdvice ?? `The endpoint said: ${error.facts.detail}`}`,
          error.facts,
          'edit',
        );
      if (!(await waitToRetry(error, retries++, job))) throw error;
    }
  }

  async #stream(
    reply: StreamedReply,
    model: ModelTraits,
    { request }: BuiltRequest,
    job: Job,
  ): Promise<void> {
    let shown: Activity['step'] = { kind: 'replying' };
    const watch = setInterval(() => {
      const quietSince = Date.now() - reply.heardAt > QUIET_MS ? reply.heardAt : undefined;
      const step = {
        kind: 'replying' as const,
        quietSince,
        writing: reply.writing && growingCall(reply.writing),
      };
      if (!sameJson(step, shown)) job.show((shown = step));
    }, WATCH_EVERY_MS);
    await this.models.stream(reply, model, request, job).finally(() => clearInterval(watch));
  }

  /** A smaller `max_tokens` that leaves room for the chat, unless that would be too little for a reply. */
  #roomForReply(chat: Chat, { request }: BuiltRequest): number | undefined {
    const { window, total } = contextCost(chat, this.briefing);
    const room = Math.min(window - total, Math.floor(request.max_tokens / 2));
    return room >= SHORTEST_REPLY_TOKENS ? room : undefined;
  }

  /** Undefined when something had to be left out, and the request must be built again. */
  #build(chat: Chat): BuiltRequest | undefined {
    this.briefing.update(chat);
    const { model, effort } = chat.scope;
    const built = buildRequest(chat.path, model, chat.store.blobs, (setup) => notesIn(setup, chat), effort);
    return reportLostFiles(chat, built) || trimMedia(chat, built) ? undefined : built;
  }
}
