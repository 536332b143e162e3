import { type ReactNode, useEffect, useState } from 'react';
import { inputDollars, NOTABLE } from '#shared/model/spending';
import { countTokens, formatDollars, formatTokens } from '#shared/text/format';
import { useApp } from '../../state/app';
import { useUi } from '../../state/ui';
import { useDraftCosts } from './use-cost';

const NEARLY_FULL = 0.8;

/** Speaks up only when the draft would be dear to send, or the model's window is nearly full. */
export function CostNote(): ReactNode {
  const cost = useApp((state) => state.cost);
  const draft = useDraftCosts();
  const cachedUntil = cost?.price?.cache?.until ?? 0;
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setTimeout(() => setNow(Math.max(cachedUntil, Date.now())), cachedUntil - Date.now());
    return () => clearTimeout(timer);
  }, [cachedUntil]);
  if (!cost) return null;

  const tokens = cost.total + draft.total;
  const dollars = cost.price && draft.total > 0 ? inputDollars(cost.price, tokens, now) : 0;
  const notes = [
    dollars > NOTABLE.dollars && `Sending this will cost about ${formatDollars(dollars)}, before the reply.`,
    tokens > NEARLY_FULL * cost.window &&
      `The chat takes ${formatTokens(tokens)} of the model’s ${countTokens(cost.window)}.`,
  ].filter(Boolean);
  if (notes.length === 0) return null;
  return (
    <p className="text-tool px-4 pb-1 text-sm tabular-nums">
      {notes.join(' ')}{' '}
      <button
        type="button"
        onClick={() => useUi.setState({ contextOpen: true })}
        className="rounded underline"
      >
        See why
      </button>
    </p>
  );
}
