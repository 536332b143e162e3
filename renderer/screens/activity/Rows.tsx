import { type ReactNode, useState } from 'react';
import {
  type ActivityRow,
  deciderOf,
  describeAllAsked,
  describeStranger,
  ENDING_WORDS,
  placeOf,
  UNDONE_WORDS,
} from '#shared/chat/activity';
import type { Stranger } from '#shared/chat/addresses';
import { capitalised } from '#shared/text/format';
import { UndoButton } from '../../chat/changes/UndoButton';
import { Revealed } from '../../display/content/Revealed';
import { classes } from '../../ui/classes';
import { Chevron } from '../../ui/Fold';
import { onFirstUse } from '../../ui/later';
import type { Repeats } from './repeats';
import { visit } from './visit';

// The code that draws arguments is larger than the rest of the screen.
const Details = onFirstUse(async () => (await import('./Details')).Details);

/** In a narrow window, the arguments and the chat move to a second line. */
export const COLUMNS =
  'grid grid-cols-[4rem_minmax(0,3fr)_minmax(0,2fr)_2.75rem] items-baseline gap-x-3 @3xl:grid-cols-[4rem_minmax(0,5fr)_minmax(0,7fr)_minmax(0,4fr)_minmax(0,4fr)_2.75rem]';
const SECOND_LINE = '@max-3xl:row-start-2';
const LINK = 'rounded text-left underline-offset-2 hover:underline';

const TIME = new Intl.DateTimeFormat(undefined, { timeStyle: 'short' });

function Verdict({ row }: { row: ActivityRow }): ReactNode {
  const decider = deciderOf(row);
  if (row.state === 'denied') return <span className="text-danger">Denied{decider && ` by ${decider}`}</span>;
  if (row.state === 'done') return capitalised(decider);
  const wentWrong = row.state === 'failed' || row.state === 'unknown';
  return (
    <>
      <span className={wentWrong ? 'text-danger' : 'text-muted'}>{ENDING_WORDS[row.state]}</span>
      {decider && ` · ${capitalised(decider)}`}
    </>
  );
}

function StrangerNote({ row, stranger }: { row: ActivityRow; stranger: Stranger }): ReactNode {
  const { text, source } = stranger;
  if (!source || !row.chat)
    return (
      <p className="text-tool wrap-anywhere">
        <Revealed text={describeStranger(stranger)} />
      </p>
    );
  return (
    <p className="text-tool wrap-anywhere">
      You didn’t give <Revealed text={text} />. It first appears in{' '}
      <button
        type="button"
        className={classes(LINK, 'underline')}
        onClick={() => visit(row.chatId, source.entryId, [source.callId])}
      >
        {source.name}
      </button>
      .
    </p>
  );
}

function Place({ row }: { row: ActivityRow }): ReactNode {
  if (!row.chat) return placeOf(row);
  return (
    <button
      type="button"
      title={placeOf(row)}
      className={classes(LINK, 'block max-w-full')}
      onClick={() => visit(row.chatId, row.entryId, [row.parent, row.callId])}
    >
      <span className="block truncate">{row.chat.title || 'New chat'}</span>
      {row.chat.inOtherBranch && <span className="block truncate text-xs">In another branch</span>}
    </button>
  );
}

/** One call, which opens to its details, or several alike, which open to a row each. */
export function Rows({ rows, isInner }: { rows: Repeats; isInner?: boolean }): ReactNode {
  const [open, setOpen] = useState(false);
  const [row] = rows;
  const isOne = rows.length === 1;
  const gist = rows
    .map((one) => one.gist)
    .filter(Boolean)
    .join(' · ');
  return (
    <>
      <tr className={classes(COLUMNS, 'border-t px-2 py-1.5', isInner && 'bg-sunken/60')}>
        <td className="text-muted whitespace-nowrap tabular-nums">{TIME.format(row.at)}</td>
        <td>
          <button
            type="button"
            aria-expanded={open}
            onClick={() => setOpen(!open)}
            className={classes(
              'flex max-w-full items-baseline gap-1 rounded text-left *:first:self-center',
              isInner && 'pl-3',
            )}
          >
            <Chevron open={open} />
            <span className="truncate">
              <Revealed text={row.title ?? row.tool} />
              {!isOne && `, ${rows.length} times`} <span className="text-muted">{row.server}</span>
            </span>
          </button>
        </td>
        <td className={classes(SECOND_LINE, '@max-3xl:col-start-2 @max-3xl:pl-4.5')}>
          <p className="truncate">
            <Revealed text={gist} />
          </p>
          {row.asked.length > 0 && <p className="text-muted wrap-anywhere">{describeAllAsked(row.asked)}</p>}
          {row.undone && <p className="text-muted">{UNDONE_WORDS[row.undone]}</p>}
          {row.strangers.map((stranger, index) => (
            <StrangerNote key={index} row={row} stranger={stranger} />
          ))}
        </td>
        <td className="line-clamp-2 wrap-anywhere" title={deciderOf(row)}>
          <Verdict row={row} />
        </td>
        <td className={classes(SECOND_LINE, 'text-muted @max-3xl:col-start-3')}>
          <Place row={row} />
        </td>
        <td className="-my-1 flex justify-end">
          {row.hasChanges && <UndoButton chatId={row.chatId} callId={row.callId} />}
        </td>
      </tr>
      {open && isOne && (
        <tr className="block pr-2 pb-1 pl-21">
          <td colSpan={6} className="block">
            <Details row={row} />
          </td>
        </tr>
      )}
      {open && !isOne && rows.map((one) => <Rows key={one.callId} rows={[one]} isInner />)}
    </>
  );
}
