import type { ReactNode } from 'react';
import type { Sandbox } from '#shared/servers/sandbox';
import type { SetupField } from '#shared/servers/setup';
import { SetupFields } from '../adding/SetupFields';

const LIST = { required: false, multiple: true };
const FIELDS: SetupField[] = [
  { ...LIST, id: 'write', kind: 'folder', label: 'Folders it can change' },
  { ...LIST, id: 'read', kind: 'folder', label: 'Folders it can only read' },
  { ...LIST, id: 'hosts', kind: 'text', label: 'Hosts it can reach' },
];

const filled = (boxes: string[]): string[] => boxes.map((box) => box.trim()).filter(Boolean);

export const withoutBlanks = ({ read, write, hosts }: Sandbox): Sandbox => ({
  read: filled(read),
  write: filled(write),
  hosts: filled(hosts),
});

export function SandboxFields({
  limits,
  onChange,
}: {
  limits: Sandbox;
  onChange: (limits: Sandbox) => void;
}): ReactNode {
  return (
    <>
      <SetupFields
        fields={FIELDS}
        values={limits}
        onChange={(values) => onChange({ ...limits, ...values })}
      />
      <p className="text-muted text-sm">
        It can’t reach the rest of your home folder, or Trefoil’s data. It can still read its own program, and
        files outside your home folder.
      </p>
    </>
  );
}
