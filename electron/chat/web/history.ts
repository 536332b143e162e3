import type { BetaContentBlockParam } from '@anthropic-ai/sdk/resources/beta/messages/messages';
import { isBlank } from '#shared/text/format';
import { sameJson } from '#shared/json/json';
import { DEFAULT_PROVIDER } from '#shared/model/providers';
import type { AssistantMessage, Entry, WebBefore, Path } from '../../store/entries/entry';
import { handlingOf } from '../../store/entries/reply-blocks';
import { isWebCall, isWebResult, sourcesOf, type WebCall } from '../../store/entries/web-blocks';
import { lastOf, sinceSummary } from '../request/history';

const MOST_PAGES = 50;

/** The API runs such a reply's remaining searches and fetches at the start of the next. */
export const leavesCallsOpen = ({ stopReason }: AssistantMessage): boolean =>
  stopReason === 'pause_turn' || stopReason === 'tool_use';

const blocksIn = (path: Path): BetaContentBlockParam[] =>
  path.flatMap((entry) => (entry.kind === 'assistant' ? entry.blocks : []));

const answeredIn = (blocks: BetaContentBlockParam[]): Set<string> =>
  new Set(blocks.filter(isWebResult).map((result) => result.tool_use_id));

function openCallsOf(reply?: AssistantMessage): WebCall[] {
  if (!reply || !leavesCallsOpen(reply)) return [];
  const answered = answeredIn(reply.blocks);
  return reply.blocks.filter(isWebCall).filter(({ id }) => !answered.has(id));
}

/** What the next reply may refer to without holding it. */
export function webBefore(path: Path): WebBefore | undefined {
  const visible = sinceSummary(path);
  const calls = openCallsOf(lastOf(visible, 'assistant'));
  const pages = blocksIn(visible)
    .flatMap((block) => (block.type === 'web_fetch_tool_result' ? sourcesOf(block) : []))
    .slice(-MOST_PAGES);
  return calls.length + pages.length > 0 ? { calls, pages } : undefined;
}

/** The entry from which the web tools have been as they are, and the API has refused nothing of theirs. */
function unchangedFrom(visible: Path): number {
  const setups = visible.filter((entry) => entry.kind === 'setup');
  const changed = setups.findLast((setup, index) => !sameJson(setup.web, setups[index - 1]?.web));
  const refused = visible.findLast((entry) => entry.kind === 'refusal' && entry.what === 'web');
  return Math.max(changed?.id ?? 0, refused?.id ?? 0);
}

/**
 * Which searches, fetches and citations go back to the API as they came. It takes them only from the provider that made
 * them, while their tools are on, and with a result for each call. The others are told in words.
 */
export class WebHistory {
  /** The last reply, if the API will go on with it. Then nothing but tool results may follow it. */
  readonly resumed?: Entry<AssistantMessage>;
  readonly #from: number;
  readonly #isOn: boolean;
  readonly #sentCalls: Set<string>;

  constructor(
    visible: Path,
    private readonly provider: string,
  ) {
    this.#from = unchangedFrom(visible);
    this.#isOn = lastOf(visible, 'setup')?.web !== undefined;
    const last = lastOf(visible, 'assistant', 'user', 'prompt', 'instructions', 'tool-change');
    const reply = last?.kind === 'assistant' && this.#isReadable(last) ? last : undefined;
    const open = openCallsOf(reply);
    if (reply?.stopReason === 'pause_turn' || open.length > 0) this.resumed = reply;
    const blocks = blocksIn(visible.filter((entry) => entry.kind === 'assistant' && this.#isReadable(entry)));
    const answered = answeredIn(blocks);
    const whole = blocks.filter(isWebCall).filter(({ id }) => answered.has(id));
    this.#sentCalls = new Set([...whole, ...open].map(({ id }) => id));
  }

  blocksOf(entry: Entry<AssistantMessage>): BetaContentBlockParam[] {
    // A gateway may search without being asked to.
    const isReadable = this.#isOn && this.#isReadable(entry);
    const blocks = entry.blocks.filter((block) => block.type !== 'text' || !isBlank(block.text));
    return blocks.map((block): BetaContentBlockParam => {
      if (block.type === 'text') return isReadable ? block : { type: 'text', text: block.text };
      const id = isWebCall(block) ? block.id : isWebResult(block) ? block.tool_use_id : undefined;
      if (id === undefined || (isReadable && this.#sentCalls.has(id))) return block;
      const ending = isReadable && isWebCall(block) ? ' [It was not finished.]' : '';
      return { type: 'text', text: `${handlingOf(block).plain ?? ''}${ending}\n`.toWellFormed() };
    });
  }

  #isReadable({ id, provider = DEFAULT_PROVIDER }: Entry<AssistantMessage>): boolean {
    return id > this.#from && provider === this.provider;
  }
}
