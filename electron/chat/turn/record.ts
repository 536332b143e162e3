import { randomUUID } from 'node:crypto';
import type {
  BetaContentBlockParam,
  BetaToolUseBlockParam,
} from '@anthropic-ai/sdk/resources/beta/messages/messages';
import type { Notice } from '#shared/chat/chat';
import type { Remedy } from '#shared/base/failure';
import { isBlank } from '#shared/text/format';
import { asObject } from '#shared/json/json';
import { nestsDeeperThan } from '#shared/json/json-depth';
import { LIMITS } from '#shared/base/limits';
import { addUse, type Usage } from '#shared/model/spending';
import type { StreamedReply } from '../../model/api/reply';
import type { ModelTraits } from '../../model/traits';
import type { AssistantMessage, Path } from '../../store/entries/entry';
import { handlingOf } from '../../store/entries/reply-blocks';
import { isWebCall, isWebResult } from '../../store/entries/web-blocks';
import { lastOf } from '../request/history';
import { webBefore } from '../web/history';
import { notice } from '../chat';
import { cutNotice, wasInputCut } from './silent-cut';

const DISCARDED = new Set(['refusal', 'schema_enforcement_failed']);
const WHOLE = new Set(['end_turn', 'stop_sequence', 'tool_use', 'pause_turn']);

const EXPLANATIONS: Record<string, [string, ...Remedy[]]> = {
  max_tokens: ['The reply reached its length limit and was cut off.', 'continue'],
  model_context_window_exceeded: ['The reply was cut off, because the context window is full.', 'compact'],
  refusal: [
    'The model declined to answer this. If you send another message, this one is left out of what it sees.',
    'edit',
    'model',
    'retry',
  ],
  schema_enforcement_failed: ['The reply did not fit its required form, and was discarded.', 'retry'],
};

export function toolUsesOf({ blocks }: AssistantMessage): BetaToolUseBlockParam[] {
  return blocks.filter((block) => block.type === 'tool_use');
}

const isTooDeep = ({ blocks }: StreamedReply): boolean =>
  blocks.some((block) => block.type === 'tool_use' && nestsDeeperThan(block.input, LIMITS.valueDepth));

/** The blocks as received, less what the API would refuse to take back. */
function keptBlocks(reply: StreamedReply, path: Path): BetaContentBlockParam[] {
  if (reply.complete && DISCARDED.has(reply.stopReason)) return [];
  // The space between two cited passages is a block of its own. It is kept to be shown, and never sent.
  const blocks = (reply.blocks as BetaContentBlockParam[]).filter((block, index, all) => {
    const before = all[index - 1];
    return block.type !== 'text' || !isBlank(block.text) || (before?.type === 'text' && before.citations);
  });
  if (!reply.complete || !WHOLE.has(reply.stopReason) || reply.hasBrokenCall || isTooDeep(reply))
    return blocks.flatMap((block) => handlingOf(block).remnant ?? []);

  // Compatible endpoints may reuse ids from one reply to the next.
  const earlier = path.flatMap((entry) => (entry.kind === 'results' ? entry.results : []));
  const used = new Set(earlier.map(({ toolUseId }) => toolUseId));
  return blocks.map((block) => {
    if (block.type !== 'tool_use') return block;
    const isUsable = /^[\w-]+$/.test(block.id) && !used.has(block.id);
    const id = isUsable ? block.id : `toolu_${randomUUID()}`;
    used.add(id);
    return { ...block, id, input: asObject(block.input) };
  });
}

function explainEnding(
  reply: StreamedReply,
  kept: BetaContentBlockParam[],
): [string, ...Remedy[]] | undefined {
  const lostCall =
    reply.blocks.some(({ type }) => type === 'tool_use') && !kept.some(({ type }) => type === 'tool_use');
  const [known, ...remedies] = EXPLANATIONS[reply.stopReason] ?? [];
  const general = WHOLE.has(reply.stopReason) ? undefined : `The reply ended early (${reply.stopReason}).`;
  const sentences = [
    known ?? general,
    reply.explanation,
    lostCall &&
      (isTooDeep(reply)
        ? `Its tool call was not run, because its arguments are nested more than ${LIMITS.valueDepth} levels deep.`
        : 'Its unfinished tool call was not run.'),
  ].filter(Boolean);
  if (sentences.length > 0) return [sentences.join(' '), ...(known ? remedies : ['continue' as const])];
  return reply.stopReason === 'pause_turn' || kept.some(({ type }) => type === 'text' || type === 'tool_use')
    ? undefined
    : ['The turn ended without a reply.', 'continue'];
}

function addToTurn(usage: Usage, model: ModelTraits, path: Path): Pick<AssistantMessage, 'turnUses'> {
  const previous = lastOf(path, 'assistant', 'user', 'prompt');
  const before = previous?.kind === 'assistant' ? previous.turnUses : undefined;
  const turnUses = addUse(before ?? [], { provider: model.provider, model: model.id, requests: 1, ...usage });
  return { turnUses };
}

export interface RequestFacts {
  model: ModelTraits;
  estimatedInput: number;
}

/** What a reply, whole or not, adds to the chat: the message if it said anything, and a notice if it ended oddly. */
export function recordOf(
  reply: StreamedReply,
  { model, estimatedInput }: RequestFacts,
  path: Path,
): { message?: AssistantMessage; explanation?: Notice } {
  const blocks = keptBlocks(reply, path);
  const ending = reply.complete
    ? { stopReason: reply.stopReason, usage: reply.usage, ...addToTurn(reply.usage, model, path) }
    : { stopReason: 'interrupted' };
  const saidSomething = blocks.some(
    (block) => block.type === 'text' || block.type === 'tool_use' || isWebCall(block) || isWebResult(block),
  );
  const refersBack = blocks.some((block) => isWebResult(block) || (block.type === 'text' && block.citations));
  const inputWasCut = reply.complete && wasInputCut(reply.usage, estimatedInput, model, path);
  const facts = {
    provider: model.provider,
    model: model.id,
    estimatedInput,
    ...(!model.claude && { speaker: model.speaker }),
    ...(inputWasCut && { inputWasCut }),
    ...(refersBack && { webBefore: webBefore(path) }),
  };
  const explanation = reply.complete ? explainEnding(reply, blocks) : undefined;
  return {
    message: saidSomething ? { kind: 'assistant', ...facts, blocks, ...ending } : undefined,
    explanation: inputWasCut
      ? cutNotice(reply.usage, model)
      : explanation && {
          ...notice(...explanation),
          ...(reply.stopReason === 'refusal' && { isDeclined: true }),
        },
  };
}
