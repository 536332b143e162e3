import { FEATURES } from '#shared/chat/features';
import { DEFAULT_PROVIDER } from '#shared/model/providers';
import type { InputPrice, Rates, Usage } from '#shared/model/spending';
import type { ContextCost, Cost } from '#shared/chat/chat';
import type { Carrier } from '#shared/content/content';
import { isOverBudget, lineOf } from '../../context/skills/listing';
import { quoteNotes } from '../../context/notes';
import { blockTokens, jsonTokens, sum, textTokens } from '../../content/tokens';
import { inFormFor } from '../../model/api/blocks';
import type { ModelTraits } from '../../model/traits';
import { type Entry, type Path, skillsOn } from '../../store/entries/entry';
import { handlingOf } from '../../store/entries/reply-blocks';
import { isWebResult } from '../../store/entries/web-blocks';
import { notesFor } from '../memory/briefing';
import type { Chat } from '../chat';
import type { Briefing } from './briefing';
import { attachmentsOn, lastOf, mediaIn, sinceSummary } from './history';
import { news } from './situation';
import { introduction, quoteCustom, quoteInstructions, quoteNews } from './system-prompt';

const MOST_CORRECTION = 1.25;
const CACHE_LIFE_MS = 5 * 60_000;

function measure(entry: Entry): number {
  if (entry.kind === 'user' || entry.kind === 'summary') return textTokens(entry.text);
  if (entry.kind === 'instructions') return textTokens(entry.news ?? '');
  if (entry.kind === 'results') return sum(entry.results.map(({ blocks }) => blockTokens(blocks)));
  if (entry.kind !== 'assistant') return 0;
  return sum(entry.blocks.map((block) => textTokens(handlingOf(block).costed ?? '')));
}

export const inputOf = ({ input, cacheRead, cacheWrite }: Usage): number => input + cacheRead + cacheWrite;

/** Media that the model cannot read are not sent, so they take no room. A PDF that goes as text takes only the text's. */
export function unreadTokens(carriers: Carrier[], model: ModelTraits): number {
  const media = mediaIn(carriers);
  const sent = media
    .map((block) => inFormFor(model, block))
    .filter(({ type }) => (type !== 'image' || model.images) && (type !== 'pdf' || model.pdfs));
  return blockTokens(media) - blockTokens(sent);
}

const tokensOf = (costs: Cost[]): number => sum(costs.map(({ tokens }) => tokens));

/** These are parts of the tools, the prompts and the messages, and add nothing to the total. */
function skillCosts(
  { scope }: Chat,
  { skills }: Briefing,
  visible: Path,
  scale: (tokens: number) => number,
): ContextCost['skills'] {
  const listed = scope.uses('skills') ? skills.usableIn(scope).filter(({ isForModel }) => isForModel) : [];
  const deferred = isOverBudget(listed);
  const loads = skillsOn(visible);
  return skills.switchableIn(scope).map((skill) => ({
    key: skill.key,
    name: skill.name,
    on: scope.isSkillOn(skill.key),
    deferred,
    tokens: listed.includes(skill) ? scale(textTokens(lineOf(skill))) : 0,
    loaded: scale(blockTokens(loads.find((one) => one.skill.key === skill.key)?.blocks ?? [])),
  }));
}

function estimate(chat: Chat, briefing: Briefing, scale: (tokens: number) => number): ContextCost {
  const { toolbox, servers } = briefing;
  const { sees, isOn, uses, model, instructions: custom } = chat.scope;
  const visible = sinceSummary(chat.path);
  const offer = briefing.registry.offerIn(chat.id);
  const deferred = new Set(offer.deferred);
  const toolsByServer = Map.groupBy(
    model.takesTools
      ? toolbox.available.filter(({ server, definition }) => sees(server, definition.name))
      : [],
    ({ server }) => server,
  );
  const instructions = briefing.serverInstructions(chat);

  const serverCosts = servers.ready
    .filter(({ name }) => sees(name))
    .map(({ name }) => {
      const tools = (toolsByServer.get(name) ?? []).map((tool) => ({
        name: tool.definition.name,
        tokens: scale(tool.tokens),
        on: isOn(name, tool.definition.name),
        deferred: deferred.has(tool),
      }));
      const own = scale(textTokens(quoteInstructions(instructions.filter(({ server }) => server === name))));
      return {
        name,
        on: isOn(name),
        tools,
        tokens: own + tokensOf(tools.filter((tool) => tool.on && !tool.deferred)),
      };
    });
  const notes = textTokens(quoteNotes(notesFor(chat)));
  const builtIn = offer.own.length > 0 ? scale(jsonTokens(offer.own)) : 0;
  const tools = tokensOf(serverCosts) + builtIn;
  const unread = (carriers: Carrier[]): number => unreadTokens(carriers, model);
  const cost = ({ name, tokens }: Cost, carriers: Carrier[]): Cost => ({
    name,
    tokens: scale(tokens - unread(carriers)),
  });
  const resources = attachmentsOn(visible).map((one) => cost(one, [one]));
  const prompts = visible.flatMap((entry) => (entry.kind === 'prompt' ? [cost(entry, entry.messages)] : []));
  const messages = scale(
    textTokens(introduction(model.claude !== undefined, offer.guidance)) +
      textTokens(quoteCustom(custom) + quoteNews(news(briefing.situation(chat)))) +
      notes +
      sum(visible.map(measure)) -
      unread(visible.flatMap((entry) => (entry.kind === 'results' ? entry.results : []))),
  );
  return {
    window: model.window,
    total: tools + tokensOf(resources) + tokensOf(prompts) + messages,
    servers: serverCosts,
    features: (model.takesTools ? FEATURES : []).map((feature) => ({
      feature,
      on: uses(feature),
      tokens: scale((offer.features[feature] ?? 0) + (feature === 'memory' ? notes : 0)),
    })),
    tools,
    builtIn,
    deferred: scale(sum(offer.deferred.map(({ tokens }) => tokens))),
    resources,
    prompts,
    skills: skillCosts(chat, briefing, visible, scale),
    messages,
  };
}

/** The next request by the local estimator alone. It is stored with the reply, to be compared with the real usage. */
export function estimateRequest(chat: Chat, briefing: Briefing): number {
  return estimate(chat, briefing, (tokens) => tokens).total;
}

/**
 * The next request without the draft, corrected by the last reported usage. The estimator is never far too low, so
 * any larger gap is something that it cannot see, such as thinking, and counts as messages.
 */
export function contextCost(chat: Chat, briefing: Briefing): ContextCost {
  const {
    usage,
    estimatedInput,
    inputWasCut,
    blocks = [],
    speaker = 'Claude',
  } = lastOf(sinceSummary(chat.path), 'assistant') ?? {};
  // A reply that used the web read the chat again after each result, and reports the sum.
  const reported = usage && !blocks.some(isWebResult) ? inputOf(usage) : 0;
  // Another maker's count says nothing of this model's.
  if (reported === 0 || !estimatedInput || inputWasCut || speaker !== chat.scope.model.speaker)
    return estimate(chat, briefing, (tokens) => tokens);
  const correction = Math.min(MOST_CORRECTION, reported / estimatedInput);
  const unseen = Math.round(reported - correction * estimatedInput);
  const cost = estimate(chat, briefing, (tokens) => Math.round(tokens * correction));
  return { ...cost, messages: cost.messages + unseen, total: cost.total + unseen };
}

export function inputPrice({ path, scope: { model }, store }: Chat, rates: Rates): InputPrice | undefined {
  const fresh = (model.caching ? rates.cacheWrite : undefined) ?? rates.input;
  if (fresh === undefined) return undefined;
  const last = lastOf(path, 'assistant', 'summary');
  const isSameModel =
    last?.kind === 'assistant' &&
    last.model === model.id &&
    (last.provider ?? DEFAULT_PROVIDER) === model.provider;
  if (!isSameModel || !last.usage || rates.cacheRead === undefined) return { fresh: fresh / 1e6 };
  const tokens = last.usage.cacheRead + last.usage.cacheWrite;
  const until = (store.entries.createdAt(last) ?? 0) + CACHE_LIFE_MS;
  return { fresh: fresh / 1e6, cache: { rate: rates.cacheRead / 1e6, tokens, until } };
}
