import { type ReactNode, useMemo, useState } from 'react';
import type { DiffLine } from '#shared/content/content';
import { comparingDeadline } from '#shared/text/difference';
import { count } from '#shared/text/format';
import { classes } from '../../ui/classes';
import { Revealed } from '../content/Revealed';
import { type Line, type Row, rowsOf } from './rows';

const PAGE_ROWS = 2_000;
const LOOKS: Record<DiffLine['change'], { sign: string; look: string; mark?: string }> = {
  added: { sign: '+', look: 'bg-good/10', mark: 'bg-good/30 ring-good/60' },
  removed: { sign: '−', look: 'bg-danger/10', mark: 'bg-danger/30 ring-danger/60' },
  same: { sign: ' ', look: 'text-muted' },
  gap: { sign: '⋯', look: 'text-muted italic' },
  note: { sign: ' ', look: 'text-muted italic' },
};

/** Spaces and tabs get a sign where they are the whole of a change. */
const withSigns = (text: string): string =>
  /^[ \t]+$/.test(text) ? text.replaceAll(' ', '·').replaceAll('\t', '→\t') : text;

function LineView({ line: { change, text, pieces } }: { line: Line }): ReactNode {
  const { sign, look, mark } = LOOKS[change];
  return (
    <div data-change={change} className={classes('flex gap-2 px-3', look)}>
      <span className="shrink-0 select-none">{sign}</span>
      <span className="min-w-0">
        {(pieces ?? [{ text, marked: text !== '' && text.trim() === '' }]).map((piece, index) =>
          piece.marked && mark ? (
            <mark key={index} className={classes('text-ink *:bg-raised rounded-xs ring-1', mark)}>
              <Revealed text={withSigns(piece.text)} />
            </mark>
          ) : (
            <Revealed key={index} text={piece.text} />
          ),
        )}
      </span>
    </div>
  );
}

function Folded({ rows, noun }: { rows: Row[]; noun: string }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="text-muted hover:text-ink flex w-full gap-2 px-3 italic -outline-offset-2"
      >
        <span aria-hidden>⋯</span>
        {open ? 'Hide' : 'Show'} {count(rows.flat().length, noun)}
      </button>
      {open && <Rows rows={rows} />}
    </>
  );
}

export function Rows({ rows }: { rows: Row[] }): ReactNode {
  return (
    <>
      {rows
        .slice(0, PAGE_ROWS)
        .map((row, index) =>
          Array.isArray(row) ? (
            <Folded key={index} rows={row} noun="unchanged line" />
          ) : (
            <LineView key={index} line={row} />
          ),
        )}
      {rows.length > PAGE_ROWS && <Folded rows={rows.slice(PAGE_ROWS)} noun="more line" />}
    </>
  );
}

export function Difference({ lines }: { lines: DiffLine[] }): ReactNode {
  const rows = useMemo(() => rowsOf(lines, comparingDeadline()), [lines]);
  return (
    <div role="group" aria-label="What changed" tabIndex={0} className="well px-0">
      <Rows rows={rows} />
    </div>
  );
}
