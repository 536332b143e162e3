import type { SkillSummary } from '#shared/chat/skills';
import type { ContextCost, PromptExpansion, UserMessage } from '#shared/chat/chat';
import { type Command, hasUnclosedQuote, missingArguments, parseArguments } from '#shared/message/commands';
import type { Chip } from '#shared/content/content';
import { Problem } from '#shared/base/failure';
import { formatNumber, formatTokens, isBlank } from '#shared/text/format';
import { LIMITS } from '#shared/base/limits';
import type { Skill } from '../context/skills/skill';
import type { SkillLoader } from '../context/skills/loader';
import type { Skills, SkillScope } from '../context/skills/skills';
import { mentionsIn, readMessage } from '../context/mentioned';
import type { PromptExpander, PromptRequest } from '../context/prompts';
import { sum, textTokens } from '../content/tokens';
import type { Servers } from '../servers/servers';
import type { Drafts } from '../context/drafts';
import type { Chat } from './chat';
import { unreadTokens } from './request/cost';
import { asSentTo, whyTooLarge } from './request/fitting';
import type { Job } from './jobs';
import { waitForServers } from './turn/server-wait';

export type Addition = UserMessage | PromptExpansion;

function promptIn(command: Command): PromptRequest | undefined {
  if (command.kind === 'unknown')
    throw new Problem(`No connected server has the prompt or skill ${command.name}.`, 'servers');
  if (command.kind === 'ambiguous') {
    throw new Problem(`${command.name} could mean ${command.candidates.join(' or ')}. Say which.`);
  }
  if (command.kind !== 'prompt') return undefined;
  const { server, name, arguments: expected } = command.prompt;
  if (expected.length === 0 && !isBlank(command.rest))
    throw new Problem(`The prompt ${name} takes no arguments. Send the rest as a message of its own.`);
  if (hasUnclosedQuote(command.rest, expected))
    throw new Problem(`A quote in the arguments of ${name} is not closed.`);
  const given = parseArguments(command.rest, expected);
  const missing = missingArguments(expected, given).map((argument) => argument.name);
  if (missing.length > 0) throw new Problem(`The prompt ${name} also needs: ${missing.join(', ')}.`);
  return { server, name, arguments: given };
}

function pickable(
  skills: Skills,
  scope: SkillScope,
  { key, name, problem, isForPerson }: SkillSummary,
): Skill {
  if (problem) throw new Problem(`The skill ${name} cannot be read. ${problem}`);
  if (!isForPerson) throw new Problem(`Only the model can load the skill ${name}.`);
  const skill = skills.usableIn(scope).find((one) => one.key === key);
  if (!skill) throw new Problem(`The skill ${name} is switched off.`);
  return skill;
}

/** Where a message's attachments and prompts come from. */
export interface Sources {
  servers: Servers;
  drafts: Drafts;
  prompts: PromptExpander;
  skills: Skills;
  skillLoader: SkillLoader;
}

/** What was typed, as it enters the conversation: with its attachments read and its prompt expanded. */
export async function readSubmission(
  { servers, drafts, prompts, skills, skillLoader }: Sources,
  chat: Chat,
  job: Job,
  typed: { chatId: string; text: string; chips: Chip[] },
): Promise<Addition[]> {
  const { chatId, text } = typed;
  const { scope } = chat;
  if (text.length > LIMITS.messageChars) {
    throw new Problem(
      `A message can be at most ${formatNumber(LIMITS.messageChars)} characters long. Attach the text as a file instead.`,
    );
  }
  const needsServers = /^\s*\//.test(text) || typed.chips.length > 0 || mentionsIn(text, servers).length > 0;
  if (needsServers) await waitForServers(servers, job);
  const { command } = readMessage(text, servers, typed.chips, scope.sees, skills.all(scope));
  const prompt = promptIn(command);
  const skill = command.kind === 'skill' ? pickable(skills, scope, command.skill) : undefined;
  const attachments = await drafts.resolve(typed, job.signal);
  if (isBlank(text) && attachments.length === 0) throw new Problem('There is nothing to send.');
  const expansion =
    skill && command.kind === 'skill'
      ? await skillLoader.expand(chat, skill, command.rest.trim(), job.signal)
      : prompt && (await prompts.expand(chatId, prompt, job.signal));
  const message: UserMessage = { kind: 'user', text: expansion ? '' : text, attachments };
  return expansion ? [...(attachments.length > 0 ? [message] : []), expansion] : [message];
}

/** A sent message's attachments, as the chips that they were. One that was mentioned goes if its mention does. */
export function chipsOf({ text, attachments }: UserMessage, servers: Servers): Chip[] {
  const mentions = mentionsIn(text, servers);
  return attachments.map((attachment) => {
    const { id, name, source, choices } = attachment;
    const mentioned =
      source.kind === 'resource' &&
      mentions.some(({ server, uri }) => server === source.server && uri === source.uri);
    return { id, name, source, mentioned, choices, state: 'ready', attachment };
  });
}

/** A loss may come to light only as the message is sent, when a mention is first read or a file has changed. */
export function refuseUnseenLosses({ scope, store }: Chat, additions: Addition[], accepted: string[]): void {
  for (const attachment of additions.flatMap((one) => (one.kind === 'user' ? one.attachments : []))) {
    const { name, warning } = asSentTo(scope, attachment, store.blobs);
    if (warning && !accepted.includes(warning))
      throw new Problem(`Not sent yet, because ${name} can’t be sent in full. ${warning}`);
  }
}

/** Earlier messages can be summarised to make room, so only the tools count against a new one. */
export function refuseUnlessFits(chat: Chat, { window, tools }: ContextCost, additions: Addition[]): void {
  const { model } = chat.scope;
  for (const { name, blocks } of additions.flatMap((addition) =>
    addition.kind === 'user' ? addition.attachments : [],
  )) {
    const reason = whyTooLarge(blocks, model, chat.store.blobs);
    if (reason) throw new Problem(`${name} cannot be sent. ${reason}`);
  }
  const costs = additions.flatMap((addition) =>
    addition.kind === 'prompt'
      ? [{ name: addition.name, tokens: addition.tokens - unreadTokens(addition.messages, model) }]
      : [
          ...addition.attachments.map((one) => ({
            name: one.name,
            tokens: one.tokens - unreadTokens([one], model),
          })),
          { name: 'The message', tokens: textTokens(addition.text) },
        ],
  );
  const needed = sum(costs.map(({ tokens }) => tokens));
  const [largest] = costs.toSorted((a, b) => b.tokens - a.tokens);
  if (!largest || needed + tools <= window) return;
  throw new Problem(
    `This does not fit in the model’s window of ${formatTokens(window)} tokens. ${largest.name} is about ` +
      `${formatTokens(largest.tokens)}, of ${formatTokens(needed + tools)} in all with the tools.` +
      (model.windowAdvice ? ` ${model.windowAdvice}` : ''),
  );
}
