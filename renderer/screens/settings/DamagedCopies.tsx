import { type ReactNode, useState } from 'react';
import { formatBytes } from '#shared/text/format';
import { useRequest, useSubmit } from '../../state/requests';
import { useUi } from '../../state/ui';
import { Button } from '../../ui/Button';
import { Section } from '../../ui/Screen';
import { Callout } from '../../ui/Status';

/** It shows only after a repair. */
export function DamagedCopies(): ReactNode {
  const [asked, setAsked] = useState<string>();
  const { submit, busy, failure } = useSubmit('settings.deleteDamagedCopy');
  // A repair is announced as a failure, and may come while this is open.
  const announced = useUi((state) => state.failure);
  const { value: copies = [] } = useRequest(
    'settings.damagedCopies',
    {},
    `${String(busy)} ${announced?.message ?? ''}`,
  );
  if (copies.length === 0) return null;
  return (
    <Section
      title="Damaged copies"
      hint="Trefoil set these aside when its database was damaged or missing. They may hold what was lost, and also chats that you have deleted since."
    >
      <ul className="divide-y rounded-lg border">
        {copies.map(({ path, bytes, at }) => (
          <li key={path} className="flex flex-wrap items-center gap-2 px-3 py-2 text-sm">
            <div className="min-w-0 flex-1">
              {new Date(at).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })} ·{' '}
              {formatBytes(bytes)}
              <p className="text-muted text-xs wrap-anywhere">{path}</p>
            </div>
            {asked === path && (
              <Button small look="danger" disabled={busy} onClick={() => submit({ path })}>
                Delete for good
              </Button>
            )}
            <Button small onClick={() => setAsked(asked === path ? undefined : path)}>
              {asked === path ? 'Keep' : 'Delete'}
            </Button>
          </li>
        ))}
      </ul>
      {failure && <Callout tone="error">{failure.message}</Callout>}
    </Section>
  );
}
