import { ArrowDown } from 'lucide-react';
import {
  type ReactNode,
  type RefObject,
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import { FindBar } from '../../shell/find/FindBar';
import { spotlight } from '../../shell/find/spotlight';
import { useBusy } from '../../state/app';
import { act } from '../../state/bridge';
import { dropEarliest, loadMore, useTranscript } from '../../state/transcript';
import { useUi } from '../../state/ui';
import { Button } from '../../ui/Button';
import { classes } from '../../ui/classes';
import { NotesElsewhere } from '../memory/NoteLine';
import { useChoices } from '../folds/choices';
import { placesOf } from '../folds/runs';
import { ActivityRow } from './ActivityRow';
import { Branches } from './Branches';
import { EmptyChat } from './EmptyChat';
import { Message } from './Messages';
import { rowsOf } from './rows';
import { useFollow } from './use-follow';

/** Loads the next page on its side as it comes near the screen. */
function More({ side, from }: { side: 'before' | 'after'; from: number }): ReactNode {
  const ref = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    const root = ref.current?.closest('[role=log]');
    if (!ref.current || !root) return;
    const onSight: IntersectionObserverCallback = ([sighting]) => {
      if (!sighting?.isIntersecting) return;
      // The browser holds the scroll position as rows are added above it, except at the very top.
      root.scrollTop ||= 1;
      void loadMore(side);
    };
    const observer = new IntersectionObserver(onSight, { root, rootMargin: '400px' });
    observer.observe(ref.current);
    return () => observer.disconnect();
  }, [side, from]);
  return (
    <Button
      ref={ref}
      small
      look="quiet"
      className="self-center [overflow-anchor:none]"
      onClick={() => void loadMore(side)}
    >
      {side === 'before' ? 'Show earlier' : 'Show later'}
    </Button>
  );
}

/** Shows only while something is below. */
function JumpToLatest({
  end,
  hasLater,
  onClick,
}: {
  end: RefObject<HTMLElement | null>;
  hasLater: boolean;
  onClick: () => void;
}): ReactNode {
  const [isEndBelow, setEndBelow] = useState(false);
  useEffect(() => {
    if (!end.current) return;
    const observer = new IntersectionObserver((sightings) => setEndBelow(!sightings.at(-1)?.isIntersecting), {
      root: end.current.closest('[role=log]'),
    });
    observer.observe(end.current);
    return () => observer.disconnect();
  }, [end]);
  return (
    (isEndBelow || hasLater) && (
      <Button small look="quiet" icon={ArrowDown} onClick={onClick}>
        Jump to latest
      </Button>
    )
  );
}

export function Transcript({ hidden }: { hidden: boolean }): ReactNode {
  const { chatId, items, calls, forks, streaming, before, after, opened } = useTranscript();
  const busy = useBusy();
  const isFinding = useUi((state) => state.finding !== undefined);
  const scroller = useRef<HTMLDivElement>(null);
  const { following, resume, startAtEnd, reveal } = useFollow(scroller, after === undefined);
  const toLatest = (): void => (after === undefined ? resume() : act('chats.open', { chatId }));

  const onOpened = useEffectEvent((focus?: number) => {
    const target = focus === undefined ? undefined : items.find(({ id }) => id >= focus);
    const element = target && scroller.current?.querySelector(`[data-entry="${target.id}"]`);
    const { foundWords } = useUi.getState();
    useUi.setState({ foundWords: undefined });
    if (!element) return startAtEnd();
    reveal(element);
    if (foundWords) void spotlight(element, target.id, foundWords);
    // Switching branch removes the button that had the focus, so focus the branch buttons of the new message.
    if (!foundWords && [document.body, null].includes(document.activeElement as HTMLElement))
      element.querySelector<HTMLElement>('[aria-label=Branches] :enabled')?.focus({ preventScroll: true });
  });
  useLayoutEffect(() => onOpened(opened.focus), [opened]);

  const wasBusy = useRef(busy);
  const onStarted = useEffectEvent(toLatest);
  useEffect(() => {
    if (busy && !wasBusy.current) onStarted();
    wasBusy.current = busy;
  }, [busy]);

  // Old items are dropped only from a tall page. On a short one, as when most are folded, they would load again at once.
  const newestId = items.at(-1)?.id;
  useEffect(() => {
    const element = scroller.current;
    if (following && element && element.scrollTop > 2 * element.clientHeight) dropEarliest();
  }, [following, newestId]);

  // Calls that fold would shorten the page, and so move it under someone who has scrolled up to read.
  const column = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    column.current?.style.removeProperty('min-height');
  }, [following, opened]);
  useLayoutEffect(() => {
    if (busy && !following && !hidden)
      column.current?.style.setProperty('min-height', `max(100%, ${column.current.offsetHeight}px)`);
  });

  const end = useRef<HTMLDivElement>(null);
  const atEnd = after === undefined;
  const rows = rowsOf(items, atEnd ? streaming : [], forks, busy);
  const places = placesOf(rows, calls, useChoices());
  const lastId = rows.at(-1)?.item.id ?? 0;
  // An edit to a file must not take away the next step that a notice offers.
  const lastSaidId = rows.findLast(({ item }) => item.kind !== 'file')?.item.id;
  return (
    <div hidden={hidden} className="relative flex min-h-24 flex-1 flex-col">
      {isFinding && !hidden && <FindBar scroller={scroller} />}
      {/* While it is busy, a screen reader holds back, and then reads the reply once. */}
      <div
        ref={scroller}
        role="log"
        aria-label="Conversation"
        aria-busy={streaming.length > 0}
        tabIndex={0}
        className="relative min-h-0 flex-1 basis-0 overflow-y-auto [scrollbar-gutter:stable_both-edges] -outline-offset-2"
      >
        {/* Anchoring moves the page up as calls fold, which would be taken for the person scrolling away. */}
        <div
          ref={column}
          className={classes(
            'column flex min-h-full flex-col gap-4 pt-5 pb-1',
            following && '[overflow-anchor:none]',
          )}
        >
          {before !== undefined && <More side="before" from={before} />}
          {rows.map(({ key, ...row }, index) => (
            <Message
              key={key}
              {...row}
              places={places[index] ?? []}
              isLast={atEnd && row.item.id === lastSaidId}
            />
          ))}
          {atEnd && !busy && <Branches forks={forks.filter(({ taken }) => taken > lastId)} />}
          {atEnd && !busy && <NotesElsewhere />}
          {atEnd ? <ActivityRow streaming={streaming.length > 0} /> : <More side="after" from={after} />}
          {rows.length === 0 && !busy && <EmptyChat />}
          <div ref={end} className="-mt-4 [overflow-anchor:none]" />
        </div>
      </div>
      {/* Its row is always there, so that the button covers no text and never appears under a click. */}
      <div className="flex h-7 shrink-0 items-center justify-center">
        {!following && <JumpToLatest end={end} hasLater={!atEnd} onClick={toLatest} />}
      </div>
    </div>
  );
}
