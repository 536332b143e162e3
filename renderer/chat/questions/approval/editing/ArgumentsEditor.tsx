import { Braces, ListTree, Undo2 } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useRef } from 'react';
import type { FieldErrors, FormDraft } from '#shared/forms/form';
import type { Approval, FileOnDisk, Question } from '#shared/chat/questions';
import { stringifyJson } from '#shared/json/exact-json';
import type { JsonObject } from '#shared/json/json';
import { Arguments } from '../../../../display/arguments/Arguments';
import { useFileOnDisk, Verdict } from '../../../../display/arguments/CallArguments';
import { FieldControl } from '../../../../ui/forms/FieldControl';
import { type ControlProps, Labelled } from '../../../../ui/forms/Labelled';
import { Button } from '../../../../ui/Button';
import { addToDraft } from '../../answer';
import { controlOf, type Edit, editableJson, type Leaf, leavesOf, readEdit, WHOLE } from './edits';

interface EditorProps {
  question: Question<Approval>;
  edit: Edit;
  errors: FieldErrors;
  /** With no edit, goes back to the call as it was made. */
  onChange: (edit?: Edit) => void;
  onErrors: (errors: FieldErrors) => void;
}

function TextBox({
  control,
  text,
  onChange,
}: {
  control: ControlProps;
  text: string;
  onChange: (text: string) => void;
}): ReactNode {
  return (
    <textarea
      {...control}
      rows={1}
      spellCheck={false}
      value={text}
      onChange={({ target }) => onChange(target.value)}
      className="control field-sizing-content resize-none font-mono text-xs leading-5 wrap-anywhere"
    />
  );
}

function LeafField({
  leaf: { field },
  value,
  error,
  onChange,
}: {
  leaf: Leaf;
  value?: FormDraft[string];
  error?: string;
  onChange: (value: FormDraft[string]) => void;
}): ReactNode {
  return (
    <Labelled
      label={field.label}
      description={field.description}
      inline={field.kind === 'boolean'}
      error={error}
    >
      {(control) =>
        field.kind === 'text' ? (
          <TextBox control={control} text={typeof value === 'string' ? value : ''} onChange={onChange} />
        ) : (
          <FieldControl field={field} control={control} value={value} onChange={onChange} />
        )
      }
    </Labelled>
  );
}

/** What is on disk at the edited path. Main reads that path from the question's draft, so the draft is saved first. */
function useEditedFile(question: Question<Approval>, edit: Edit): { args: JsonObject; file?: FileOnDisk } {
  const { id, body } = question;
  const read = readEdit(edit, body.arguments, body.inputSchema);
  const json = 'args' in read ? stringifyJson(read.args) : '';
  useEffect(() => addToDraft(id, { arguments: json }), [id, json]);
  const file = useFileOnDisk(id, json);
  return 'args' in read ? { args: read.args, file } : { args: {} };
}

export default function ArgumentsEditor({
  question,
  edit,
  errors,
  onChange,
  onErrors,
}: EditorProps): ReactNode {
  const { body: approval } = question;
  const ref = useRef<HTMLDivElement>(null);
  const { args, file } = useEditedFile(question, edit);
  const isJson = 'json' in edit;
  const base = (!isJson && edit.base) || approval.arguments;
  const leaves = useMemo(() => leavesOf(base, approval.inputSchema), [base, approval.inputSchema]);
  useEffect(() => ref.current?.querySelector<HTMLElement>('textarea, input, select')?.focus(), [isJson]);
  useEffect(() => ref.current?.querySelector<HTMLElement>('[aria-invalid=true]')?.focus(), [errors]);

  const switchEditor = (): void => {
    const read = readEdit(edit, approval.arguments, approval.inputSchema);
    if ('errors' in read) onErrors(read.errors);
    else onChange(isJson ? { base: read.args, typed: {} } : { json: editableJson(read.args) });
  };
  return (
    <div
      ref={ref}
      role="group"
      aria-label="Edit arguments"
      // Escape would deny the call, and lose the edit with it.
      onKeyDown={(event) => event.key === 'Escape' && event.preventDefault()}
      className="flex flex-col gap-2.5"
    >
      <div className="-my-1 flex justify-end gap-1">
        <Button small look="quiet" icon={isJson ? ListTree : Braces} onClick={switchEditor}>
          {isJson ? 'Edit as a form' : 'Edit as JSON'}
        </Button>
        <Button small look="quiet" icon={Undo2} onClick={() => onChange()}>
          Discard edits
        </Button>
      </div>
      <Verdict file={file} args={args} />
      {isJson ? (
        <Labelled label="Arguments as JSON" error={errors[WHOLE]}>
          {(control) => (
            <TextBox control={control} text={edit.json} onChange={(json) => onChange({ json })} />
          )}
        </Labelled>
      ) : (
        leaves.map((leaf) => (
          <LeafField
            key={leaf.field.name}
            leaf={leaf}
            value={controlOf(leaf, edit.typed)}
            error={errors[leaf.field.name]}
            onChange={(value) => onChange({ ...edit, typed: { ...edit.typed, [leaf.field.name]: value } })}
          />
        ))
      )}
      {!isJson && leaves.length === 0 && <p className="text-muted">This tool takes no arguments.</p>}
      {file?.state === 'text' && file.argument !== undefined && (
        <Arguments values={{ [file.argument]: args[file.argument] }} file={file} offersJson={false} />
      )}
    </div>
  );
}
