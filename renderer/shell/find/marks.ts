import type { Passage } from '#shared/chat/chat';
import { openStep, useChoices } from '../../chat/folds/choices';
import { placesOf } from '../../chat/folds/runs';
import { rowsOf } from '../../chat/transcript/rows';
import { act } from '../../state/bridge';
import { useTranscript } from '../../state/transcript';
import { useUi } from '../../state/ui';
import { boxOf, rangesIn, scrollTo } from './ranges';

/** One of a passage's `count` matches. */
export interface Match extends Pick<Passage, 'entryId' | 'segment'> {
  nth: number;
  count: number;
}

const SCOPES = '[data-segment], [data-entry]:not(:has([data-segment]))';
/** The browser slows with many more highlights than this, so only those around the screen are drawn. */
const MOST_DRAWN = 4_000;
/** The folds that hide text of their own: a summary's, a prompt's, and those in a structured result. */
const CLOSED = ':scope:not([data-segment]) [aria-expanded=false], .well [aria-expanded=false]';

function aroundScreen(ranges: StaticRange[]): StaticRange[] {
  let [low, high] = [0, ranges.length];
  if (high <= MOST_DRAWN) return ranges;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    const range = ranges[middle];
    if (range && boxOf(range).top < innerHeight / 2) low = middle;
    else high = middle;
  }
  return ranges.slice(Math.max(0, low - MOST_DRAWN / 2), low + MOST_DRAWN / 2);
}

/** Opens the call or the thinking that a match is in. Says whether its message is loaded. */
function openStepOf({ entryId, segment = 0 }: Match): boolean {
  const { items, calls } = useTranscript.getState();
  const row = items.findIndex(({ id }) => id === entryId);
  const item = items[row];
  if (item?.kind === 'reply' && item.segments[segment]?.type !== 'text') {
    const place = placesOf(rowsOf(items, [], [], false), calls, useChoices.getState())[row]?.[segment];
    if (place) openStep(place.key);
  }
  return item !== undefined;
}

/** Highlights what is sought in a transcript, as its parts come and go, and leads to one match. */
export class Marks {
  static #shown?: Marks;
  readonly #ranges = new WeakMap<Element, StaticRange[]>();
  readonly #ended = new AbortController();
  readonly #observers = [
    new MutationObserver((changes) => this.#onChange(changes)),
    new ResizeObserver(() => this.#drawSoon()),
  ] as const;
  #match?: Match;
  #isOpened = false;
  /** A page settles over many frames, so the match is held in sight until the person does something. */
  #isHeld = false;
  #frame?: number;

  constructor(
    private readonly log: Element,
    private readonly sought: string,
  ) {
    Marks.#shown?.end();
    Marks.#shown = this;
    useUi.setState({ isMarking: true });
    const [mutations, sizes] = this.#observers;
    mutations.observe(log, { childList: true, characterData: true, subtree: true });
    sizes.observe(log.firstElementChild ?? log);
    const options = { signal: this.#ended.signal, capture: true, passive: true };
    for (const name of ['wheel', 'pointerdown', 'keydown'])
      window.addEventListener(name, () => (this.#isHeld = false), options);
    log.addEventListener('scrollend', () => this.#drawSoon(), options);
  }

  goTo(match: Match): void {
    this.#match = match;
    this.#isHeld = true;
    this.#isOpened = openStepOf(match);
    if (!this.#isOpened)
      act('chats.open', { chatId: useTranscript.getState().chatId, entryId: match.entryId });
    this.#drawSoon();
  }

  end(): void {
    if (Marks.#shown !== this) return;
    Marks.#shown = undefined;
    this.#ended.abort();
    for (const observer of this.#observers) observer.disconnect();
    cancelAnimationFrame(this.#frame ?? 0);
    CSS.highlights.clear();
    useUi.setState({ isMarking: false });
  }

  #onChange(changes: MutationRecord[]): void {
    for (const { target } of changes) {
      const element = target instanceof Element ? target : target.parentElement;
      const scope = element?.closest('[data-segment], [data-entry]');
      if (scope) this.#ranges.delete(scope);
    }
    this.#drawSoon();
  }

  #drawSoon(): void {
    this.#frame ??= requestAnimationFrame(() => {
      this.#frame = undefined;
      const current = this.#match && this.#show(this.#match);
      const all = [...this.log.querySelectorAll(SCOPES)].flatMap((scope) => this.#rangesIn(scope));
      CSS.highlights.set('found', new Highlight(...aroundScreen(all)));
      CSS.highlights.set(
        'current',
        Object.assign(new Highlight(...(current ? [current] : [])), { priority: 1 }),
      );
    });
  }

  #rangesIn(scope: Element): StaticRange[] {
    const ranges = this.#ranges.get(scope) ?? rangesIn(scope, this.sought);
    this.#ranges.set(scope, ranges);
    return ranges;
  }

  #show(match: Match): StaticRange | undefined {
    this.#isOpened ||= openStepOf(match);
    const within = match.segment === undefined ? '' : ` [data-segment="${match.segment}"]`;
    const scope = this.log.querySelector(`[data-entry="${match.entryId}"]${within}`);
    if (!scope) return undefined;
    const ranges = this.#rangesIn(scope);
    // Data that is shown as a table has its names once, so the page may have fewer matches than the text.
    const range = ranges[match.nth] ?? ranges.at(-1);
    if (!this.#isHeld) return range;
    if (ranges.length < match.count)
      for (const fold of scope.querySelectorAll<HTMLElement>(CLOSED)) fold.click();
    if (range) scrollTo(range, this.log);
    else scope.firstElementChild?.scrollIntoView({ block: 'nearest' });
    return range;
  }
}
