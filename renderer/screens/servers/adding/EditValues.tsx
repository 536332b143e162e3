import type { ReactNode } from 'react';
import type { EditableValue } from '#shared/servers/servers';
import { Labelled } from '../../../ui/forms/Labelled';

/** A box for each value of a proposed server. `edits` holds those that were changed. */
export function EditValues({
  values,
  edits,
  onChange,
}: {
  values: EditableValue[];
  edits: Record<string, string>;
  onChange: (edits: Record<string, string>) => void;
}): ReactNode {
  return (
    <div className="flex flex-col gap-2 rounded-lg border p-3 text-sm">
      {values.map(({ id, label, text }) => (
        <Labelled key={id} label={label}>
          {(control) => (
            <textarea
              {...control}
              spellCheck={false}
              rows={1}
              value={edits[id] ?? text}
              onChange={({ target }) => onChange({ ...edits, [id]: target.value })}
              className="control field-sizing-content resize-none font-mono text-sm wrap-anywhere"
            />
          )}
        </Labelled>
      ))}
      <p className="text-muted">
        A value that you empty is left out.
        {values.some(({ text }) => text.includes('${input:')) &&
          ' ${input:…} stands for a secret or a blank. To replace it, type the value in its place.'}
      </p>
    </div>
  );
}
