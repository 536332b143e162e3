import { type ReactNode, useState } from 'react';
import { type ActivityRow, callerOf, deciderOf, ENDING_WORDS } from '#shared/chat/activity';
import { Arguments } from '../../display/arguments/Arguments';
import { act } from '../../state/bridge';
import { Button } from '../../ui/Button';
import { useRequest } from '../../state/requests';
import { Callout, Placeholder } from '../../ui/Status';

/** All that a row has to cut short. */
export function Details({ row }: { row: ActivityRow }): ReactNode {
  const { chatId, callId, state } = row;
  // The person may edit the arguments before the call runs.
  const { value, failure } = useRequest('activity.arguments', { chatId, callId }, `${state} ${row.gist}`);
  const [isErasing, setErasing] = useState(false);
  const decider = deciderOf(row);
  const facts = [
    row.tool,
    new Date(row.at).toLocaleString(),
    `Called by ${callerOf(row)}`,
    decider && `${state === 'denied' ? 'Denied' : 'Allowed'} by ${decider}`,
    state !== 'denied' && ENDING_WORDS[state],
  ];
  return (
    <div className="flex min-w-0 flex-col gap-1.5 py-1.5">
      <p className="text-muted text-xs wrap-anywhere">{facts.filter(Boolean).join(' · ')}</p>
      {failure && <Callout tone="error">{failure.message}</Callout>}
      {value ? <Arguments values={value} /> : !failure && <Placeholder loading>Loading…</Placeholder>}
      {!row.chat && row.gist && (
        <div className="flex justify-end gap-2">
          <Button small look="quiet" onClick={() => setErasing(!isErasing)}>
            {isErasing ? 'Keep them' : 'Erase these values…'}
          </Button>
          {isErasing && (
            <Button
              small
              look="danger"
              onClick={({ detail: clicks }) =>
                clicks < 2 && act('activity.eraseArguments', { chatId, callId })
              }
            >
              Erase
            </Button>
          )}
        </div>
      )}
    </div>
  );
}
