import { ArrowDown } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useRef } from 'react';
import type { Item, Prose } from '#shared/chat';
import { useApp } from '../state/app';
import { loadEarlier, useTranscript } from '../state/transcript';
import { Button } from '../ui/Button';
import { ActivityRow } from './ActivityRow';
import { EmptyChat } from './EmptyChat';
import { Message } from './Messages';
import { useFollow } from './use-follow';

/** Loads the page before this one as it comes near the view. */
function Earlier({ firstId }: { firstId?: number }): ReactNode {
  const ref = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    const root = ref.current?.closest('[role=log]');
    if (!ref.current || !root) return;
    const onSight: IntersectionObserverCallback = ([entry]) => {
      if (!entry?.isIntersecting) return;
      // The browser holds the view still as rows are added above it, except at the very top.
      root.scrollTop ||= 1;
      void loadEarlier();
    };
    const observer = new IntersectionObserver(onSight, { root, rootMargin: '400px' });
    observer.observe(ref.current);
    return () => observer.disconnect();
  }, [firstId]);
  return (
    <Button
      ref={ref}
      small
      look="quiet"
      className="self-center [overflow-anchor:none]"
      onClick={() => void loadEarlier()}
    >
      Show earlier
    </Button>
  );
}

/** A reply is keyed by the item before it, so that it keeps its elements, and any selection, when its stream ends. */
function rowsOf(items: Item[], streaming: Prose[]): { key: string; item: Item }[] {
  const all: Item[] =
    streaming.length > 0 ? [...items, { id: -1, kind: 'reply', segments: streaming }] : items;
  return all.map((item, index) => ({
    item,
    key: item.kind === 'reply' ? `after-${all[index - 1]?.id ?? 0}` : String(item.id),
  }));
}

export function Transcript(): ReactNode {
  const items = useTranscript((state) => state.items);
  const streaming = useTranscript((state) => state.streaming);
  const hasEarlier = useTranscript((state) => state.hasEarlier);
  const busy = useApp((state) => state.chat.id in state.activities);
  const scroller = useRef<HTMLDivElement>(null);
  const { following, resume } = useFollow(scroller);
  const onBusy = useEffectEvent(resume);
  useEffect(() => {
    if (busy) onBusy();
  }, [busy]);

  const rows = rowsOf(items, streaming);
  return (
    <div className="relative flex min-h-24 flex-1 flex-col">
      {/* While it is busy, a screen reader holds back, and then reads the reply once. */}
      <div
        ref={scroller}
        role="log"
        aria-label="Conversation"
        aria-busy={streaming.length > 0}
        tabIndex={0}
        className="relative min-h-0 flex-1 basis-0 overflow-y-auto [scrollbar-gutter:stable_both-edges] -outline-offset-2"
      >
        <div className="column flex min-h-full flex-col gap-4 py-5">
          {hasEarlier && <Earlier firstId={items[0]?.id} />}
          {rows.map(({ key, item }, index) => (
            <Message key={key} item={item} isLast={index === rows.length - 1} />
          ))}
          <ActivityRow streaming={streaming.length > 0} />
          {rows.length === 0 && !busy && <EmptyChat />}
        </div>
      </div>
      {!following && (
        <Button
          small
          icon={ArrowDown}
          onClick={resume}
          className="bg-raised shadow-float absolute bottom-3 left-1/2 -translate-x-1/2"
        >
          Jump to latest
        </Button>
      )}
    </div>
  );
}
