import { type ReactNode, useState } from 'react';
import { describeSandbox, followSettings, type Sandbox } from '#shared/servers/sandbox';
import type { ProposedServer } from '#shared/servers/servers';
import { type SetupValues, valuesOf } from '#shared/servers/setup';
import { Revealed } from '../../../display/content/Revealed';
import { Button } from '../../../ui/Button';
import { Callout } from '../../../ui/Status';
import { Switch } from '../../../ui/Switch';
import { SandboxFields, withoutBlanks } from './SandboxFields';

/** What the person has done to the offer. Until they edit its lists, those follow the folders in the form. */
export interface SandboxAnswer {
  on?: boolean;
  edited?: Sandbox;
}

type Offered = Pick<ProposedServer, 'name' | 'sandbox' | 'fields' | 'bundle' | 'wasSandboxed'>;

function limitsOf(
  { sandbox, fields, bundle }: Offered,
  values: SetupValues,
  answer: SandboxAnswer,
): Sandbox | null {
  if (!sandbox || !(answer.on ?? sandbox.written)) return null;
  if (answer.edited) return answer.edited;
  if (sandbox.written)
    return bundle ? followSettings(sandbox.limits, fields, values, sandbox) : sandbox.limits;
  const chosen = (kind: string): string[] =>
    fields.filter((field) => field.kind === kind).flatMap((field) => valuesOf(field, values));
  const { read, write, hosts } = sandbox.limits;
  return { read: [...read, ...chosen('file')], write: [...new Set([...write, ...chosen('folder')])], hosts };
}

/** For `servers.accept`. Undefined leaves the entry as it was written. */
export function chosenSandbox(
  server: Offered,
  values: SetupValues,
  answer: SandboxAnswer,
): Sandbox | null | undefined {
  if (answer.on === undefined && !answer.edited) return undefined;
  const limits = limitsOf(server, values, answer);
  return limits && withoutBlanks(limits);
}

export function SandboxOffer({
  server,
  values,
  answer,
  onChange,
}: {
  server: Offered;
  values: SetupValues;
  answer: SandboxAnswer;
  onChange: (answer: SandboxAnswer) => void;
}): ReactNode {
  const [editing, setEditing] = useState(false);
  const limits = limitsOf(server, values, answer);
  const loss = server.wasSandboxed && !limits && (
    <Callout tone="warning">
      This takes its sandbox away{server.sandbox && ', so it will have the same access as you'}.
    </Callout>
  );
  if (!server.sandbox) return loss;
  const { obstacle } = server.sandbox;
  return (
    <div className="flex flex-col gap-2.5 rounded-lg border px-3 py-2">
      <div className="flex min-h-7 items-center gap-2.5 text-sm">
        <Switch
          label={`Sandbox ${server.name}`}
          on={limits !== null}
          onChange={(on) => onChange({ ...answer, on })}
        />
        <span className="min-w-0 flex-1 wrap-anywhere">
          {limits ? (
            <Revealed text={describeSandbox(withoutBlanks(limits), Infinity)} />
          ) : (
            'Sandbox it, to limit it to the folders and hosts you choose'
          )}
        </span>
        {limits && (
          <Button small look="quiet" aria-expanded={editing} onClick={() => setEditing(!editing)}>
            Limits
          </Button>
        )}
      </div>
      {loss}
      {limits && obstacle && <Callout tone="warning">It would not start. {obstacle}</Callout>}
      {limits && editing && (
        <SandboxFields limits={limits} onChange={(edited) => onChange({ ...answer, edited })} />
      )}
    </div>
  );
}
