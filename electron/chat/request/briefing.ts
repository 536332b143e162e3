import { isBlank, truncate } from '#shared/text/format';
import { sameJson } from '#shared/json/json';
import { LIMITS } from '#shared/base/limits';
import type { Servers } from '../../servers/servers';
import type { ApiTool, ServerInstructions, Situation } from '../../store/entries/entry';
import type { Offer, OnDemandTools } from '../../tools/built-in/on-demand';
import { QUERY, tablesOn } from '../../tools/built-in/query';
import { BUILT_IN_TOOLS } from '../../tools/built-in/readers';
import { hasResources, listResources } from '../../tools/built-in/resources';
import type { Toolbox } from '../../tools/toolbox';
import type { Chat } from '../chat';
import { WebHistory } from '../web/history';
import { webDefinitions } from '../web/tools';
import {
  byName,
  lastMessage,
  lastOf,
  type Path,
  sinceSummary,
  type Standing,
  standingOf,
  toolChangeBetween,
  toolsWanted,
} from './history';
import { landmarksOf } from './landmarks';
import { aboutOlderMessages, news, situationNow } from './situation';
import { ABOUT_ATTACHMENTS, systemPrompt } from './system-prompt';

const CARRY_ON = 'Your reply was interrupted here. Carry on with it.';

/** The built-in tools read the links and results in a chat. */
function needsBuiltIns(path: Path): boolean {
  return path.some((entry) => {
    const carriers =
      entry.kind === 'prompt' ? entry.messages : entry.kind === 'user' ? entry.attachments : [];
    return (
      entry.kind === 'results' || carriers.some(({ parts }) => parts.some(({ kind }) => kind === 'link'))
    );
  });
}

/** The tools and instructions that a chat gives Claude, and the entries that record each change in them. */
export class Briefing {
  constructor(
    readonly servers: Servers,
    readonly toolbox: Toolbox,
    private readonly onDemand: OnDemandTools,
    private readonly locale: () => string,
  ) {}

  offer(chat: Chat): Offer {
    return this.onDemand.offerIn(chat.id, () => toolsWanted(chat.path));
  }

  serverInstructions({ scope: { isOn } }: Chat): ServerInstructions[] {
    return this.servers.ready.flatMap(({ name, catalog: { instructions = '' } }) =>
      isOn(name) && !isBlank(instructions)
        ? [{ server: name, text: truncate(instructions.trim(), LIMITS.instructionChars) }]
        : [],
    );
  }

  situation({ scope: { isOn } }: Chat): Situation {
    return situationNow(
      this.servers.all.filter(({ name }) => isOn(name)),
      this.locale(),
    );
  }

  /** Trefoil's own tools, apart from the one that finds others. A chat has them only once it has a use for them. */
  ownTools(chat: Chat, hasServerTools: boolean): ApiTool[] {
    const { path, scope, store } = chat;
    if (!scope.takesTools) return [];
    const withResources = this.servers.ready.filter(
      (server) => scope.isOn(server.name) && hasResources(server),
    );
    const extra = [
      ...(withResources.length > 0 ? [listResources(withResources.map(({ name }) => name))] : []),
      ...(tablesOn(path, store.blobs).length > 0 ? [QUERY] : []),
    ];
    return hasServerTools || extra.length > 0 || needsBuiltIns(path) ? [...BUILT_IN_TOOLS, ...extra] : [];
  }

  /** Before each request: records how the tools and instructions differ from those that Claude has been given. */
  update(chat: Chat): void {
    this.#recordChanges(chat);
    const visible = sinceSummary(chat.path);
    // A request may end with Claude's own words only where the API paused them, and can still go on.
    if (lastMessage(visible)?.kind !== 'assistant') return;
    const isFollowed = lastOf(visible, 'assistant', 'setup', 'instructions')?.kind === 'instructions';
    if (
      !isFollowed &&
      new WebHistory(visible, chat.scope.model.provider).resumed?.stopReason !== 'pause_turn'
    )
      chat.append({ kind: 'instructions', instructions: [], news: CARRY_ON });
  }

  #recordChanges(chat: Chat): void {
    const { path, scope } = chat;
    const standing = standingOf(path);
    if (!standing || Boolean(standing.setup.notClaude) !== !scope.model.claude) return this.rebuild(chat);
    if (this.#holdsLeftOut(standing, chat)) return this.rebuild(chat);
    if (!sameJson(standing.setup.web, webDefinitions(scope.webTools))) return this.rebuild(chat);

    const change = toolChangeBetween(standing.tools, byName(this.#tools(chat)));
    const refused = landmarksOf(path).some(
      (entry) => entry.kind === 'refusal' && entry.what === 'tool-changes' && entry.model === scope.model.id,
    );
    const canAppend = scope.model.toolChanges && scope.takesTools && !refused;
    if (!canAppend && (change || standing.hasToolChanges)) return this.rebuild(chat);

    // Anything appended now would cancel a search that is under way. Only a tool that Claude is about to use is worth that.
    const { resumed } = new WebHistory(sinceSummary(path), scope.model.provider);
    if (resumed && (!change || resumed.stopReason === 'pause_turn')) return;

    const known = new Map(standing.instructions.map((given) => [given.server, given]));
    const instructions = this.serverInstructions(chat).filter(
      (current) => !sameJson(known.get(current.server), current),
    );
    const custom = scope.instructions === standing.custom ? undefined : scope.instructions;
    const situation = this.situation(chat);
    // A chat with no recorded situation is from 0.1.0, whose system prompt forbids following an attachment.
    const told = [news(situation, standing.situation), !standing.situation && ABOUT_ATTACHMENTS]
      .filter(Boolean)
      .join(' ');
    if (instructions.length > 0 || custom !== undefined || told)
      chat.append({ kind: 'instructions', instructions, custom, ...(told && { situation, news: told }) });
    if (change) chat.append(change);
  }

  /** Starts again from a new system prompt and tool list, which costs the cache and the earlier thinking. */
  rebuild(chat: Chat): void {
    const instructions = this.serverInstructions(chat);
    const { instructions: custom, model } = chat.scope;
    const notClaude = !model.claude;
    const situation = this.situation(chat);
    const [first] = chat.path;
    const older = aboutOlderMessages(situation, first && chat.store.entries.createdAt(first));
    chat.append({
      kind: 'setup',
      system: systemPrompt(instructions, custom, !notClaude, `${news(situation)} ${older}`.trim()),
      situation,
      ...(notClaude && { notClaude }),
      tools: this.#tools(chat),
      web: webDefinitions(chat.scope.webTools),
      instructions,
      custom,
    });
  }

  #tools(chat: Chat): ApiTool[] {
    if (!chat.scope.takesTools) return [];
    const { loaded, finder } = this.offer(chat);
    const tools = [...loaded.map(({ api }) => api), ...(finder ? [finder] : [])];
    return [...tools, ...this.ownTools(chat, tools.length > 0)];
  }

  /** What has been given cannot be taken back by appending, so a chat that moves into a stricter project starts again. */
  #holdsLeftOut({ instructions, setup, tools }: Standing, { scope: { project, sees } }: Chat): boolean {
    if (!project) return false;
    const given = new Set([...tools.keys(), ...byName(setup.tools).keys()]);
    return (
      instructions.some(({ server }) => !sees(server)) ||
      this.toolbox.all.some(({ server, alias }) => !sees(server) && given.has(alias))
    );
  }
}
