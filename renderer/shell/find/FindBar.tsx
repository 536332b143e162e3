import { ChevronDown, ChevronUp, Search, X } from 'lucide-react';
import {
  type ReactNode,
  type RefObject,
  useDeferredValue,
  useEffect,
  useEffectEvent,
  useMemo,
  useRef,
  useState,
} from 'react';
import { create } from 'zustand';
import { directionOf } from '#shared/text/direction';
import { formatNumber } from '#shared/text/format';
import { isCovered, showScreen, useUi } from '../../state/ui';
import { IconButton } from '../../ui/Button';
import { Marks, type Match } from './marks';
import { flatten, startsIn } from './matching';
import { type FlatPassage, usePassages } from './use-passages';

/** Escape is left to anything else that has a use for it, such as a question or an edit. */
const CLOSES_FROM =
  'body, [role=search] *, [role=log], [role=log] :not(textarea), [aria-label=Message]:not([aria-activedescendant])';

/** The query is kept for the next time that the bar opens. */
const useQuery = create(() => ({ query: '' }));

/** A passage with matches, and how many come before them. */
type Hit = Omit<Match, 'nth'> & { before: number };

function hitsIn(passages: FlatPassage[], sought: string): Hit[] {
  const hits: Hit[] = [];
  let before = 0;
  for (const { entryId, segment, flat } of passages) {
    const count = startsIn(flat, sought).length;
    if (count > 0) hits.push({ entryId, segment, count, before });
    before += count;
  }
  return hits;
}

function firstInSight(log: Element): number {
  const { top } = log.getBoundingClientRect();
  const messages = [...log.querySelectorAll<HTMLElement>('[data-entry]')];
  return Number(messages.find((message) => message.getBoundingClientRect().bottom > top)?.dataset.entry ?? 0);
}

function close(): void {
  useUi.setState({ finding: undefined });
  showScreen('chat');
}

function onEscape(event: KeyboardEvent): void {
  const { key, target } = event;
  if (key !== 'Escape' || isCovered(useUi.getState())) return;
  if (!(target instanceof Element) || !target.matches(CLOSES_FROM)) return;
  // It would also stop the reply, or deny a call.
  event.stopPropagation();
  close();
}

export function FindBar({ scroller }: { scroller: RefObject<HTMLElement | null> }): ReactNode {
  const { query } = useQuery();
  const sought = flatten(useDeferredValue(query));
  const passages = usePassages();
  const hits = useMemo(() => hitsIn(passages ?? [], sought), [passages, sought]);
  const total = hits.reduce((sum, { count }) => sum + count, 0);
  const [position, setPosition] = useState(0);
  const marks = useRef<Marks>(undefined);

  const goTo = (next: number): void => {
    const hit = hits.findLast(({ before }) => before <= next);
    setPosition(next);
    if (hit) marks.current?.goTo({ ...hit, nth: next - hit.before });
  };
  const step = (by: number): void => goTo((Math.min(position, total - 1) + by + total) % total || 0);
  const startNear = useEffectEvent((log: Element) => {
    const entryId = firstInSight(log);
    goTo(hits.find((hit) => hit.entryId >= entryId)?.before ?? Math.max(0, total - 1));
  });
  const isRead = passages !== undefined;
  useEffect(() => {
    if (!scroller.current) return;
    const made = (marks.current = new Marks(scroller.current, sought));
    // eslint-disable-next-line react-hooks/set-state-in-effect -- Where to start depends on what is in sight, which only the laid-out page knows.
    startNear(scroller.current);
    return () => made.end();
  }, [scroller, sought, isRead]);

  const field = useRef<HTMLInputElement>(null);
  const asked = useUi((state) => state.finding);
  useEffect(() => {
    field.current?.focus();
    field.current?.select();
  }, [asked]);
  useEffect(() => {
    window.addEventListener('keydown', onEscape, true);
    return () => window.removeEventListener('keydown', onEscape, true);
  }, []);

  const tally =
    total > 0 ? `${formatNumber(Math.min(position + 1, total))} of ${formatNumber(total)}` : 'No matches';
  return (
    <div role="search" aria-label="This chat" className="shrink-0 border-b">
      <div className="column flex h-10 items-center gap-1">
        <Search className="text-muted mr-1.5" aria-hidden />
        <input
          ref={field}
          aria-label="Find in this chat"
          placeholder="Find in this chat"
          spellCheck={false}
          dir={directionOf(query)}
          value={query}
          onChange={({ target }) => useQuery.setState({ query: target.value })}
          onKeyDown={({ key, shiftKey }) => key === 'Enter' && step(shiftKey ? -1 : 1)}
          className="h-full min-w-0 flex-1 outline-none"
        />
        <span role="status" className="text-muted px-1.5 text-sm whitespace-nowrap tabular-nums">
          {sought.trim() && (isRead ? tally : 'Finding…')}
        </span>
        <IconButton label="Previous match" icon={ChevronUp} disabled={total === 0} onClick={() => step(-1)} />
        <IconButton label="Next match" icon={ChevronDown} disabled={total === 0} onClick={() => step(1)} />
        <IconButton label="Close find" icon={X} onClick={close} />
      </div>
    </div>
  );
}
