import type { LucideIcon } from 'lucide-react';
import {
  type ComponentProps,
  type KeyboardEvent,
  memo,
  type ReactNode,
  useEffect,
  useId,
  useState,
} from 'react';
import { directionOf } from '#shared/text/direction';
import { classes } from './classes';
import { Directed } from './Directed';

export interface Option {
  group: string;
  icon: LucideIcon;
  tint?: string;
  label: string;
  /** The positions in `label` that matched. */
  matches?: readonly number[];
  detail?: string;
  aside?: string;
  /** What the palette knows it by, where that is not the label. */
  names?: string[];
  choose: () => void;
}

export interface Cursor {
  listId: string;
  /** -1 when no option is highlighted. */
  index: number;
  moveTo: (index: number) => void;
  /** True if the key moved the highlight. */
  onArrow: (event: KeyboardEvent) => boolean;
  inputProps: Pick<ComponentProps<'input'>, 'aria-controls' | 'aria-activedescendant' | 'aria-autocomplete'>;
}

/** The highlight of a list that is driven from a text box. It goes back to `start` when the query changes. */
export function useCursor(count: number, query: string | undefined, start = 0): Cursor {
  const listId = useId();
  const [moved, setMoved] = useState<{ query?: string; index: number }>();
  if (moved && moved.query !== query) setMoved(undefined);
  const index = Math.min(moved?.index ?? start, count - 1);
  const moveTo = (to: number): void => setMoved({ query, index: to });
  const onArrow = (event: KeyboardEvent): boolean => {
    if (count === 0 || (event.key !== 'ArrowDown' && event.key !== 'ArrowUp')) return false;
    event.preventDefault();
    moveTo(event.key === 'ArrowDown' ? (index + 1) % count : (Math.max(index, 0) + count - 1) % count);
    return true;
  };
  const inputProps = {
    'aria-autocomplete': 'list' as const,
    'aria-controls': count > 0 ? listId : undefined,
    'aria-activedescendant': index >= 0 ? `${listId}-${index}` : undefined,
  };
  return { listId, index, moveTo, onArrow, inputProps };
}

/** Puts each group's options together, in the order that the groups first appear. */
export function grouped(options: Option[]): Option[] {
  return [...Map.groupBy(options, ({ group }) => group).values()].flat();
}

function Highlighted({ text, matches = [] }: { text: string; matches?: readonly number[] }): ReactNode {
  const runs: { text: string; matched: boolean }[] = [];
  text.split('').forEach((character, index) => {
    const matched = matches.includes(index);
    const last = runs.at(-1);
    if (last?.matched === matched) last.text += character;
    else runs.push({ text: character, matched });
  });
  return runs.map((run, index) =>
    run.matched ? (
      <mark key={index} className="bg-transparent font-bold text-inherit">
        {run.text}
      </mark>
    ) : (
      run.text
    ),
  );
}

const SHOWN_PROPS = ['icon', 'tint', 'label', 'matches', 'detail', 'aside'] as const;

/** A key renders the list twice, before its answer and after. The first time, no option has changed. */
const Words = memo(
  function Words({ icon: Icon, tint = 'text-muted', ...option }: Option): ReactNode {
    return (
      <>
        <Icon className={classes(tint)} aria-hidden />
        <span dir={directionOf(option.label)} className="truncate">
          <Highlighted text={option.label.slice(0, 300)} matches={option.matches} />
        </span>
        <span
          dir={directionOf(option.detail ?? '')}
          className="text-muted min-w-0 flex-1 truncate text-left text-sm"
        >
          {option.detail?.slice(0, 200)}
        </span>
        <Directed text={option.aside ?? ''} className="text-muted max-w-[40%] shrink-0 truncate text-sm" />
      </>
    );
  },
  (a, b) => SHOWN_PROPS.every((name) => a[name] === b[name]),
);

export function OptionList({
  label,
  options,
  cursor,
}: {
  label: string;
  options: Option[];
  cursor: Cursor;
}): ReactNode {
  const { listId, index: active } = cursor;
  useEffect(() => {
    document.getElementById(`${listId}-${active}`)?.scrollIntoView({ block: 'nearest' });
  }, [listId, active]);
  if (options.length === 0) return null;
  const groups = Map.groupBy(options.entries(), ([, { group }]) => group);
  return (
    <div id={listId} role="listbox" aria-label={label} tabIndex={0} className="-outline-offset-2">
      {[...groups].map(([group, members]) => (
        <div key={group} role="group" aria-label={group}>
          <div
            aria-hidden
            dir={directionOf(group)}
            className="text-muted truncate text-left px-2.5 pt-2 pb-1 text-xs font-semibold"
          >
            {group}
          </div>
          {members.map(([index, option]) => (
            <div
              // By position, so that each key typed changes the rows' text and builds no new rows.
              key={index}
              id={`${listId}-${index}`}
              role="option"
              aria-selected={index === active}
              onMouseMove={() => index !== active && cursor.moveTo(index)}
              onMouseDown={(event) => event.preventDefault()}
              onClick={option.choose}
              className="aria-selected:bg-chosen flex h-8 [content-visibility:auto] scroll-mt-8 cursor-default items-center gap-2.5 rounded-lg px-2.5"
            >
              <Words {...option} />
            </div>
          ))}
        </div>
      ))}
    </div>
  );
}
