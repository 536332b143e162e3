import { callId } from '#shared/chat/calls';
import { Problem } from '#shared/base/failure';
import { describeRun } from '#shared/message/commands';
import { isBlank } from '#shared/text/format';
import type { JsonObject } from '#shared/json/json';
import type { PromptRequest } from '../context/prompts';
import type { Outgoing } from '../store/unsent';
import { endInterruptedTurn } from './after-exit';
import { type Chat, failureNotice, notice } from './chat';
import { carryEdits } from './files/editing';
import { type Job, Jobs } from './jobs';
import type { Briefing } from './request/briefing';
import { contextCost } from './request/cost';
import { awaitsReply, lastMessage, lastOf } from './request/history';
import { ReturnedRuns } from './returned-runs';
import {
  type Addition,
  chipsOf,
  readSubmission,
  refuseUnlessFits,
  refuseUnseenLosses,
  type Sources,
} from './submission';
import { titleOf } from './titles';
import { closeCalls } from './turn/close-calls';
import { Turn, type TurnWorkers } from './turn/turn';

type Work = (chat: Chat, job: Job) => Promise<void> | void;

/** What is shown of work while it waits its turn, and how to return it to the composer. */
type Waiting = Parameters<Jobs['run']>[2];

/** What the person can do in a chat. Each resolves once it is accepted, and the turn that follows goes on by itself. */
export class Conversation {
  readonly jobs = new Jobs();
  readonly returnedRuns = new ReturnedRuns();

  constructor(
    private readonly chatOf: (chatId: string) => Chat,
    private readonly sources: Sources,
    private readonly briefing: Briefing,
    private readonly workers: TurnWorkers,
  ) {}

  /** `acceptedLosses` are the warnings that the person has agreed to. Where it is given, any other returns the message. */
  send(chatId: string, text: string, acceptedLosses?: string[]): Promise<void> {
    const { drafts } = this.sources;
    const outgoing = drafts.take(chatId, text.toWellFormed());
    const prepare: Work = async (chat, job) => {
      const additions = await readSubmission(this.sources, chat, job, outgoing);
      if (acceptedLosses) refuseUnseenLosses(chat, additions, acceptedLosses);
      this.#add(chat, job, additions, { outgoing });
    };
    return this.#accept(chatId, prepare, { text: outgoing.text, giveBack: () => drafts.restore(outgoing) });
  }

  /** Sends other words in a message's place, in a branch of their own. */
  edit(chatId: string, entryId: number, text: string): Promise<void> {
    return this.#accept(chatId, async (chat, job) => {
      const original = chat.path.find(({ id }) => id === entryId);
      if (original?.kind !== 'user') throw new Problem('That message is not in this branch of the chat.');
      const typed = { chatId, text: text.toWellFormed(), chips: chipsOf(original, this.sources.servers) };
      this.#add(chat, job, await readSubmission(this.sources, chat, job, typed), { replacing: entryId });
    });
  }

  /** Has Claude answer again from the start of the turn that a reply belongs to. */
  regenerate(chatId: string, replyId: number): Promise<void> {
    return this.#accept(chatId, ({ path, store }) => {
      const question = lastOf(
        path.slice(0, path.findIndex(({ id }) => id === replyId) + 1),
        'user',
        'prompt',
      );
      const answer = question && path[path.indexOf(question) + 1];
      if (!answer) throw new Problem('That reply is not in this branch of the chat.');
      store.entries.fork(chatId, answer.id, { kind: 'retry' });
    });
  }

  /** Does again what the chat's last notice says failed. Text that arrived before then stays in a branch, and no tool runs twice. */
  retry(chatId: string): Promise<void> {
    // A second click must not queue it again.
    if (this.jobs.isBusy(chatId)) return Promise.resolve();
    const latest = lastOf(this.chatOf(chatId).path, 'notice', 'user', 'prompt', 'assistant', 'summary');
    if (latest?.kind === 'notice' && latest.summaryWishes !== undefined)
      return this.compact(chatId, latest.summaryWishes);
    return this.#accept(chatId, ({ path, store }) => {
      const last = lastMessage(path);
      if (last?.kind === 'assistant' && !awaitsReply(path))
        store.entries.fork(chatId, last.id, { kind: 'retry' });
    });
  }

  /** Brings an entry into the active path, if it is in another branch. */
  reveal(chatId: string, entryId: number): void {
    const { path, store } = this.chatOf(chatId);
    if (path.some(({ id }) => id === entryId)) return;
    if (this.jobs.isBusy(chatId))
      throw new Problem('That is in another branch. Wait for the reply to end, or stop it.');
    store.entries.switchTo(chatId, entryId);
  }

  /** From a form. The draft's attachments go with it, and `keptText` stays in the composer. */
  runPrompt(
    chatId: string,
    prompt: PromptRequest,
    keptText?: string,
    acceptedLosses?: string[],
  ): Promise<void> {
    const { drafts, prompts } = this.sources;
    const outgoing = drafts.takeAttachments(chatId, prompts.commandFor(prompt), keptText);
    const prepare: Work = async (chat, job) => {
      const attachments = await drafts.resolve(outgoing, job.signal);
      const attached: Addition[] = attachments.length > 0 ? [{ kind: 'user', text: '', attachments }] : [];
      if (acceptedLosses) refuseUnseenLosses(chat, attached, acceptedLosses);
      this.#add(chat, job, [...attached, await prompts.expand(chatId, prompt, job.signal)], { outgoing });
    };
    const giveBack = (stopped: boolean): void => {
      // If the command went back in front of other text, it would take that text as its last argument.
      if (stopped && !isBlank(this.chatOf(chatId).store.unsent.text(chatId))) {
        outgoing.text = '';
        this.returnedRuns.add(chatId, { kind: 'prompt', ...prompt });
      }
      drafts.restore(outgoing);
    };
    return this.#accept(chatId, prepare, { text: outgoing.text, giveBack });
  }

  runTool(chatId: string, server: string, tool: string, args: JsonObject): Promise<void> {
    const run = { kind: 'tool' as const, server, name: tool, arguments: args };
    const work: Work = async (chat, job) => {
      job.show({ kind: 'running-tools' });
      const call = chat.store.transaction(() => {
        const { id: entryId } = chat.append({ kind: 'run' });
        chat.markUsed(`${tool} (${server})`);
        const id = callId(entryId, 0);
        return chat.store.calls.save({
          id,
          chatId,
          entryId,
          origin: 'person',
          server,
          tool,
          arguments: args,
          state: 'queued',
        });
      });
      job.settleMessage();
      await this.workers.dispatch.runAll([{ call }], job);
    };
    return this.#queue(chatId, work, {
      text: `Run ${describeRun(run)}`,
      giveBack: () => this.returnedRuns.add(chatId, run),
    });
  }

  /** After a stop or a cut-off reply. */
  resume(chatId: string): Promise<void> {
    return this.#accept(chatId, (chat, job) => {
      if (!awaitsReply(chat.path))
        this.#add(chat, job, [{ kind: 'user', text: 'Continue.', attachments: [] }]);
    });
  }

  /** A message that was still waiting for its reply gets it afterwards, and a reply that was cut short can be continued. */
  compact(chatId: string, wishes = ''): Promise<void> {
    const command = `/compact ${wishes}`.trim();
    const giveBack = (): void => this.sources.drafts.prepend(chatId, command);
    const work: Work = async (chat, job) => {
      job.settleMessage();
      const said = chat.path.filter(({ kind }) => kind !== 'summary');
      // After an exit, the results of the calls that were left open come after the notice.
      const ending = said.findLast(
        (entry) =>
          entry.kind !== 'results' &&
          (lastMessage([entry]) ?? (entry.kind === 'notice' && entry.summaryWishes === undefined)),
      );
      const isCutShort =
        ending?.kind === 'notice' &&
        ending.remedies.some((next) => next === 'continue' || next === 'compact');
      let summarised: boolean;
      try {
        summarised = await this.workers.replier.summarise(chat, job, wishes);
      } catch (error) {
        // In the chat, not in a banner, so that Retry is for this chat and these wishes wherever the person has gone since.
        const failure = failureNotice(error);
        const text = `The chat was not summarised. ${failure.text}`;
        if (!job.signal.aborted)
          await job.keep(() => chat.append({ ...failure, text, summaryWishes: wishes }));
        else if (wishes) giveBack();
        return;
      }
      if (summarised && isCutShort)
        await job.keep(() => chat.append(notice('The last reply is unfinished.', 'continue')));
      else if (awaitsReply(said) && !(ending?.kind === 'notice' && ending.isDeclined))
        await this.#reply(chat, job);
      else if (!summarised) throw new Problem('There is nothing to summarise yet.');
    };
    return this.#queue(chatId, work, { text: command, giveBack });
  }

  /** An exit, in this branch or in one that has been switched to, may have left a reply's calls without results. */
  #queue(chatId: string, work: Work, waiting?: Waiting): Promise<void> {
    const chat = this.chatOf(chatId);
    const begin = async (job: Job): Promise<void> => {
      closeCalls(chat);
      endInterruptedTurn(chat.store, chatId);
      await work(chat, job);
    };
    return this.jobs.run(chatId, begin, waiting);
  }

  /** Resolves once `prepare` has changed the chat. A turn follows if the chat then awaits a reply. */
  #accept(chatId: string, prepare: Work, waiting?: Waiting): Promise<void> {
    const { promise, resolve, reject } = Promise.withResolvers<undefined>();
    const work: Work = async (chat, job) => {
      await Promise.all([
        this.workers.replier.prepareModel(chat, job),
        this.sources.skills.refresh(chat.scope.project),
      ]);
      const { versions } = chat.store.filesOf(chatId);
      const files = versions.all;
      await prepare(chat, job);
      job.settleMessage();
      await job.keep(() => carryEdits(versions, files));
      resolve(undefined);
      if (awaitsReply(chat.path)) await this.#reply(chat, job);
    };
    this.#queue(chatId, work, waiting).then(() => resolve(undefined), reject);
    return promise;
  }

  /** What was queued was written to follow a reply, so without one it goes back to the composer. */
  async #reply(chat: Chat, job: Job): Promise<void> {
    const finished = await new Turn(chat, job, this.workers)
      .run()
      .catch((error: unknown) => this.jobs.failed.emit(error));
    if (!finished) this.jobs.withdrawQueued(chat.id);
  }

  #add(
    chat: Chat,
    { signal }: Job,
    additions: Addition[],
    { outgoing, replacing }: { outgoing?: Outgoing; replacing?: number } = {},
  ): void {
    const { store } = chat;
    signal.throwIfAborted();
    refuseUnlessFits(chat, contextCost(chat, this.briefing), additions);
    store.transaction(() => {
      for (const addition of additions) {
        const carriers = addition.kind === 'user' ? addition.attachments : addition.messages;
        store.calls.recordLinks(
          chat.id,
          carriers.flatMap(({ parts }) => parts),
        );
        if (replacing !== undefined && addition === additions[0])
          store.entries.fork(chat.id, replacing, addition);
        else chat.append(addition);
        chat.markUsed(titleOf(addition));
      }
      if (outgoing) store.unsent.delivered(outgoing);
    });
  }
}
