import { Pin } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { AttachmentSource, AttachmentSummary } from '#shared/content/content';
import { canonicalJson } from '#shared/json/json';
import { count, countTokens } from '#shared/text/format';
import { useApp } from '../../state/app';
import { projectHere } from '../../state/projects';
import { Chevron } from '../../ui/Fold';

const MOST_APART = 4;

/** Many of a project's pins show as one chip, which opens. One that is unread or has a warning stays by itself. */
export function usePinsAsOne<Item extends { source: AttachmentSource }>(
  items: Item[],
  contentOf: (item: Item) => AttachmentSummary | undefined,
): { chip: ReactNode; shown: Item[] } {
  const [open, setOpen] = useState(false);
  const pinned = useApp((state) => projectHere(state)?.pinned);
  const pins = new Set(items.length > MOST_APART ? pinned?.map((pin) => canonicalJson(pin)) : []);
  const folded = items.filter((item) => {
    const content = contentOf(item);
    return pins.has(canonicalJson(item.source)) && content && !content.warning && !content.hasCaution;
  });
  if (folded.length <= MOST_APART) return { chip: null, shown: items };
  const tokens = folded.reduce((sum, item) => sum + (contentOf(item)?.tokens ?? 0), 0);
  const chip = (
    <li className="bg-raised flex h-7 items-center rounded-lg border px-2 text-sm">
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="text-resource flex items-center gap-1.5 rounded"
      >
        <Pin className="size-3.5" aria-hidden />
        {count(folded.length, 'pin')}
        <span className="text-muted tabular-nums">{countTokens(tokens)}</span>
        <Chevron open={open} />
      </button>
    </li>
  );
  return { chip, shown: open ? items : items.filter((item) => !folded.includes(item)) };
}
