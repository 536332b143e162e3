import { callId } from '#shared/calls';
import type { PromptExpansion, UserMessage } from '#shared/chat';
import { missingArguments, parseArguments, parseCommand, shortPromptCommand } from '#shared/commands';
import { Problem } from '#shared/failure';
import { formatNumber, formatTokens, isBlank, truncate } from '#shared/format';
import type { JsonObject } from '#shared/json';
import { LIMITS } from '#shared/limits';
import { unlessStopped } from '#shared/waiting';
import { mentionsIn } from '../context/mentioned';
import type { PromptRequest } from '../context/prompts';
import { sum, textTokens } from '../model/tokens';
import type { Outgoing } from '../store/unsent';
import { compact } from './compaction';
import { contextCost } from './cost';
import { awaitsReply } from './history';
import { type Job, Jobs } from './jobs';
import { answerCalls } from './loose-ends';
import { waitForServers } from './server-wait';
import type { ChatServices } from './services';
import { runTurn } from './turn';

type Addition = UserMessage | PromptExpansion;

const TITLE_CHARS = 60;

function titleOf(addition: Addition): string {
  const words =
    addition.kind === 'prompt'
      ? [addition.name, ...Object.values(addition.arguments)].join(' ')
      : addition.text.trim() || addition.attachments[0]?.name;
  return truncate((words ?? '').slice(0, 10 * TITLE_CHARS).replace(/\s+/g, ' '), TITLE_CHARS);
}

/** What the person can do in a chat. Each resolves once it is accepted, and the turn that follows goes on by itself. */
export class Conversation {
  readonly jobs = new Jobs();

  constructor(private readonly services: ChatServices) {}

  send(chatId: string, text: string): Promise<void> {
    if (text.length > LIMITS.messageChars) {
      this.services.drafts.restore(this.services.drafts.take(chatId, text));
      throw new Problem(
        `A message can be at most ${formatNumber(LIMITS.messageChars)} characters long. Attach the text as a file instead.`,
      );
    }
    return this.#submit(this.services.drafts.take(chatId, text.toWellFormed()));
  }

  /** From a form. The draft's text stays in the composer. */
  runPrompt(chatId: string, prompt: PromptRequest): Promise<void> {
    return this.#accept(chatId, shortPromptCommand(prompt), async (job) => {
      this.#append(job, [await this.services.prompts.expand(chatId, prompt, job.signal)]);
    });
  }

  runTool(chatId: string, server: string, tool: string, args: JsonObject): Promise<void> {
    const { store, dispatch } = this.services;
    return this.jobs.run(chatId, async (job) => {
      if (job.signal.aborted) return;
      job.show({ kind: 'running-tools' });
      const { id } = store.entries.append(chatId, { kind: 'run' });
      const call = store.calls.save({
        id: callId(id, 0),
        chatId,
        entryId: id,
        origin: 'person',
        server,
        tool,
        arguments: args,
        state: 'queued',
      });
      this.#touch(chatId, `${tool} (${server})`);
      await dispatch.runAll([{ call }], job.signal);
    });
  }

  /** After a failure, a stop or a cut-off reply. */
  resume(chatId: string): Promise<void> {
    return this.#accept(chatId, undefined, (job) => {
      answerCalls(this.services.store, chatId);
      if (!awaitsReply(this.services.store.entries.path(chatId)))
        this.#append(job, [{ kind: 'user', text: 'Continue.', attachments: [] }]);
    });
  }

  compact(chatId: string): Promise<void> {
    return this.jobs.run(chatId, async (job) => {
      answerCalls(this.services.store, chatId);
      try {
        await unlessStopped(this.services.models.loaded(), job.signal);
        if (!(await compact(this.services, job, true)))
          throw new Problem('There is nothing to summarise yet.');
      } catch (error) {
        if (!job.signal.aborted) throw error;
      }
    });
  }

  #submit(outgoing: Outgoing): Promise<void> {
    const { drafts, servers } = this.services;
    const { chatId, text } = outgoing;
    const prepare = async (job: Job): Promise<void> => {
      const needsServers =
        /^\s*\//.test(text) || outgoing.chips.length > 0 || mentionsIn(text, servers).length > 0;
      if (needsServers) await waitForServers(servers, job);
      const prompt = this.#promptIn(text);
      const attachments = await drafts.resolve(outgoing, job.signal);
      if (isBlank(text) && attachments.length === 0) throw new Problem('There is nothing to send.');
      const message: UserMessage = { kind: 'user', text: prompt ? '' : text, attachments };
      const expansion = prompt ? [await this.services.prompts.expand(chatId, prompt, job.signal)] : [];
      this.#append(job, [...(prompt && attachments.length === 0 ? [] : [message]), ...expansion], outgoing);
    };
    return this.#accept(chatId, text, prepare, () => drafts.restore(outgoing));
  }

  #accept(
    chatId: string,
    message: string | undefined,
    prepare: (job: Job) => Promise<void> | void,
    giveBack?: () => void,
  ): Promise<void> {
    const { promise, resolve, reject } = Promise.withResolvers<undefined>();
    const work = async (job: Job): Promise<void> => {
      try {
        job.signal.throwIfAborted();
        await prepare(job);
      } catch (error) {
        giveBack?.();
        if (job.signal.aborted) return;
        throw error;
      } finally {
        job.settleMessage();
      }
      resolve(undefined);
      if (awaitsReply(this.services.store.entries.path(chatId))) await runTurn(this.services, job);
    };
    this.jobs.run(chatId, work, message).then(() => resolve(undefined), reject);
    return promise;
  }

  #promptIn(text: string): PromptRequest | undefined {
    const { servers } = this.services;
    const command = parseCommand(
      text,
      servers.ready.flatMap(({ catalog }) => catalog.prompts),
      servers.names,
    );
    if (command.kind === 'unknown')
      throw new Problem(`No connected server has the prompt ${command.name}.`, 'servers');
    if (command.kind === 'ambiguous') {
      throw new Problem(
        `${command.name} could mean ${command.candidates.map(shortPromptCommand).join(' or ')}. Say which.`,
      );
    }
    if (command.kind !== 'prompt') return undefined;
    const { server, name, arguments: expected } = command.prompt;
    if (expected.length === 0 && !isBlank(command.rest))
      throw new Problem(`The prompt ${name} takes no arguments. Send the rest as a message of its own.`);
    const given = parseArguments(command.rest, expected);
    const missing = missingArguments(expected, given).map((argument) => argument.name);
    if (missing.length > 0) throw new Problem(`The prompt ${name} also needs: ${missing.join(', ')}.`);
    return { server, name, arguments: given };
  }

  #append({ chatId, signal }: Job, additions: Addition[], outgoing?: Outgoing): void {
    const { store } = this.services;
    signal.throwIfAborted();
    this.#refuseUnlessFits(chatId, additions);
    answerCalls(store, chatId);
    for (const addition of additions) {
      store.entries.append(chatId, addition, () => {
        if (outgoing) store.unsent.delivered(outgoing);
        const carriers = addition.kind === 'user' ? addition.attachments : addition.messages;
        store.calls.recordLinks(
          chatId,
          carriers.flatMap(({ parts }) => parts),
        );
      });
      this.#touch(chatId, titleOf(addition));
    }
  }

  /** Earlier messages can be summarised to make room, so only the tools count against a new one. */
  #refuseUnlessFits(chatId: string, additions: Addition[]): void {
    const costs = additions.flatMap((addition) =>
      addition.kind === 'prompt'
        ? [addition]
        : [...addition.attachments, { name: 'The message', tokens: textTokens(addition.text) }],
    );
    const { window, tools } = contextCost(this.services, chatId);
    const needed = sum(costs.map(({ tokens }) => tokens));
    const [largest] = costs.toSorted((a, b) => b.tokens - a.tokens);
    if (!largest || needed + tools <= window) return;
    throw new Problem(
      `This does not fit in the model’s window of ${formatTokens(window)} tokens. ${largest.name} is about ` +
        `${formatTokens(largest.tokens)}, of ${formatTokens(needed + tools)} in all with the tools.`,
    );
  }

  /** A chat's mode starts from the default, and from its first use is its own. */
  #touch(chatId: string, title: string): void {
    const { store, consent } = this.services;
    store.chats.setOptions(chatId, { mode: consent.modeOf(chatId) });
    store.chats.touch(chatId, title);
  }
}
