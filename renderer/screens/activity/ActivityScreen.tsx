import { type ReactNode, useMemo, useRef } from 'react';
import type { ActivityCursor } from '#shared/chat/activity';
import { useApp } from '../../state/app';
import { useRequest, useSubmit } from '../../state/requests';
import { Button } from '../../ui/Button';
import { EmptyList, Screen } from '../../ui/Screen';
import { Callout, Placeholder } from '../../ui/Status';
import { CallTable } from './CallTable';
import { choose, filterOf, isNarrowed, UNFILTERED, useActivityChoices } from './choices';
import { Filters } from './Filters';

function Kind({ changesOnly, children }: { changesOnly: boolean; children: string }): ReactNode {
  const isChosen = useActivityChoices((choices) => choices.changesOnly === changesOnly);
  return (
    <Button
      small
      look="quiet"
      aria-pressed={isChosen}
      className="aria-pressed:bg-chosen aria-pressed:text-ink"
      onClick={() => choose({ changesOnly })}
    >
      {children}
    </Button>
  );
}

function Nothing(): ReactNode {
  const choices = useActivityChoices();
  if (isNarrowed(choices) || choices.pages.length > 0)
    return (
      <EmptyList>
        No {choices.changesOnly ? 'changes' : 'calls'} match.{' '}
        <button type="button" className="rounded underline" onClick={() => choose(UNFILTERED)}>
          Clear the filters
        </button>
      </EmptyList>
    );
  return (
    <EmptyList>
      {choices.changesOnly
        ? 'No tool has changed anything yet. Calls that only read are under Everything.'
        : 'No tool has been called yet. Calls from every chat will be listed here.'}
    </EmptyList>
  );
}

/** What was done in the person's name, in every chat and branch. */
export function ActivityScreen(): ReactNode {
  const choices = useActivityChoices();
  const { pages } = choices;
  const filter = filterOf(choices);
  const chats = useApp((state) => state.chats);
  const callsRevision = useApp((state) => state.callsRevision);
  const revision = useMemo(() => [chats, callsRevision], [chats, callsRevision]);
  const { value, failure, loading } = useRequest('activity.list', { filter, after: pages.at(-1) }, revision);
  const saving = useSubmit('activity.save');
  const list = useRef<HTMLDivElement>(null);
  const last = value?.rows.at(-1);

  const turnTo = (newer: ActivityCursor[]): void => {
    if (loading) return;
    useActivityChoices.setState({ pages: newer });
    list.current?.focus({ preventScroll: true });
    list.current?.scrollIntoView();
  };
  return (
    <Screen
      title="Activity"
      fills
      actions={
        <>
          <Kind changesOnly>Changes</Kind>
          <Kind changesOnly={false}>Everything</Kind>
          <Button small disabled={!last || saving.busy} onClick={() => saving.submit({ filter })}>
            {saving.busy ? 'Saving…' : 'Save as CSV'}
          </Button>
        </>
      }
    >
      <div ref={list} tabIndex={-1} className="@container flex scroll-mt-4 flex-col gap-4 pb-4 outline-none">
        <Filters servers={value?.servers ?? []} />
        {saving.failure && (
          <Callout tone="error">The file could not be saved. {saving.failure.message}</Callout>
        )}
        {failure && <Callout tone="error">Activity could not be read. {failure.message}</Callout>}
        {!value && !failure && <Placeholder loading>Loading…</Placeholder>}
        {value && (last ? <CallTable rows={value.rows} busy={loading} /> : <Nothing />)}
        {last && (value?.hasOlder === true || pages.length > 0) && (
          <nav aria-label="Pages" className="flex justify-end gap-2">
            <Button small disabled={pages.length === 0} onClick={() => turnTo(pages.slice(0, -1))}>
              Newer
            </Button>
            <Button
              small
              disabled={!value?.hasOlder}
              onClick={() => turnTo([...pages, { at: last.at, callId: last.callId }])}
            >
              Older
            </Button>
          </nav>
        )}
      </div>
    </Screen>
  );
}
