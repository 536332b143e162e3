import type { Attachment } from '#shared/content/content';
import { isBlank, truncate } from '#shared/text/format';
import { sameJson } from '#shared/json/json';
import { LIMITS } from '#shared/base/limits';
import type { Skills } from '../../context/skills/skills';
import type { Servers } from '../../servers/servers';
import type { ApiTool, LateInstructions, ServerInstructions, Situation } from '../../store/entries/entry';
import type { UndoLog } from '../../tools/changes/undo-log';
import type { Offer, Registry } from '../../tools/registry';
import type { Toolbox } from '../../tools/toolbox';
import { withheldIn } from '../memory/withholding';
import { holdsWithdrawnNote, markOf, noteNews, notesFor } from '../memory/briefing';
import type { Chat } from '../chat';
import { fileNews } from '../files/news';
import { WebHistory } from '../web/history';
import { webDefinitions } from '../web/tools';
import {
  attachmentsOn,
  byName,
  lastMessage,
  lastOf,
  sinceSummary,
  type Standing,
  standingOf,
  toolChangeBetween,
} from './history';
import { aboutOlderMessages, news, situationNow } from './situation';
import { introduction, quoteInstructions } from './system-prompt';
import { keptChangesNews, undoNews } from './undo-news';

const CARRY_ON = 'Your reply was interrupted here. Carry on with it.';

const toolsOf = ({ loaded, own }: Offer): ApiTool[] => [...loaded.map(({ api }) => api), ...own];

function pinnedIds({ path, scope: { project } }: Chat): string[] {
  const isPinned = ({ source }: Attachment): boolean =>
    project?.pinned.some((pin) => sameJson(pin, source)) ?? false;
  return attachmentsOn(path).flatMap((attachment) => (isPinned(attachment) ? attachment.id : []));
}

/** The tools and instructions that a chat gives Claude, and the entries that record each change in them. */
export class Briefing {
  constructor(
    readonly servers: Servers,
    readonly toolbox: Toolbox,
    readonly registry: Registry,
    private readonly locale: () => string,
    private readonly undoLog: UndoLog,
    readonly skills: Skills,
  ) {}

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

  /** Before each request: records how the tools and instructions differ from those that Claude has been given. */
  update(chat: Chat): void {
    this.#recordChanges(chat);
    this.#tell(chat, undoNews(chat, this.undoLog.of(chat.id)));
    this.#tell(chat, keptChangesNews(chat));
    this.#tell(chat, fileNews(chat));
    this.#tell(chat, noteNews(chat));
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

  #tell(chat: Chat, told?: LateInstructions): void {
    // It waits for a search that is under way, which anything appended would cancel.
    if (told && !new WebHistory(sinceSummary(chat.path), chat.scope.model.provider).resumed)
      chat.append(told);
  }

  #recordChanges(chat: Chat): void {
    const { path, scope } = chat;
    const standing = standingOf(path);
    const offer = this.registry.offerIn(chat.id);
    const opening = introduction(scope.model.claude !== undefined, offer.guidance);
    if (!standing?.setup.system.startsWith(opening)) return this.rebuild(chat);
    if (this.#holdsWithdrawn(standing, chat)) return this.rebuild(chat);
    if (!sameJson(standing.setup.web, webDefinitions(scope.webTools))) return this.rebuild(chat);

    const change = toolChangeBetween(standing.tools, byName(toolsOf(offer)));
    const refused = path.some(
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
    const situation = this.situation(chat);
    const told = news(situation, standing.situation);
    if (instructions.length > 0 || told)
      chat.append({ kind: 'instructions', instructions, ...(told && { situation, news: told }) });
    if (change) chat.append(change);
  }

  /** Starts again from a new system prompt and tool list, which costs the cache and the earlier thinking. */
  rebuild(chat: Chat): void {
    const instructions = this.serverInstructions(chat);
    const { instructions: custom, model } = chat.scope;
    const offer = this.registry.offerIn(chat.id);
    const opening = introduction(model.claude !== undefined, offer.guidance);
    const situation = this.situation(chat);
    const [first] = chat.path;
    const older = aboutOlderMessages(situation, first && chat.store.entries.createdAt(first));
    chat.append({
      kind: 'setup',
      system: `${opening}\n\n${quoteInstructions(instructions)}`.trim(),
      pinned: pinnedIds(chat),
      situation,
      news: `${news(situation)} ${older}`.trim(),
      tools: toolsOf(offer),
      web: webDefinitions(chat.scope.webTools),
      instructions,
      custom,
      notes: notesFor(chat).map(markOf),
      withheld: withheldIn(chat),
    });
  }

  /** What has been given cannot be taken back by appending, so when the person takes it away, the chat starts again. */
  #holdsWithdrawn({ instructions, setup, tools }: Standing, chat: Chat): boolean {
    const { project, sees, isOn, instructions: custom } = chat.scope;
    if ((setup.custom ?? '') !== custom || !sameJson(setup.pinned ?? [], pinnedIds(chat))) return true;
    if (holdsWithdrawnNote(setup, chat) || !sameJson(setup.withheld ?? [], withheldIn(chat))) return true;
    if (instructions.some(({ server }) => !isOn(server) || !this.servers.find(server))) return true;
    if (!project) return false;
    const given = new Set([...tools.keys(), ...byName(setup.tools).keys()]);
    return this.toolbox.all.some(({ server, alias }) => !sees(server) && given.has(alias));
  }
}
