import { lazy, type ReactNode, Suspense, useMemo, useState } from 'react';
import { stringifyJson } from '#shared/json/exact-json';
import type { FieldErrors } from '#shared/forms/form';
import { type JsonObject, sameJson, tryParseJson } from '#shared/json/json';
import type { Approval, Question } from '#shared/chat/questions';
import { CallArguments } from '../../../../display/arguments/CallArguments';
import { useQuestionTexts } from '../../answer';
import type { Edit } from './edits';

const ArgumentsEditor = lazy(() => import('./ArgumentsEditor'));
const NO_ERRORS: FieldErrors = {};

interface ArgumentsPanel {
  panel: ReactNode;
  beginEdit: () => void;
  /** What to add to the answer. Undefined while the edit has an error, which the panel then shows. */
  read: () => Promise<{ arguments?: JsonObject } | undefined>;
}

/** A waiting call's arguments, to read or to edit. */
export function useArgumentsPanel(question: Question<Approval>, offersJson: boolean): ArgumentsPanel {
  const { body } = question;
  const [{ edit: kept = '' }, setText] = useQuestionTexts(question);
  const edit = useMemo(() => tryParseJson(kept) as Edit | undefined, [kept]);
  const [errors, setErrors] = useState(NO_ERRORS);
  const change = (next?: Edit): void => {
    setErrors(NO_ERRORS);
    setText('edit', next ? stringifyJson(next) : '');
  };
  const read: ArgumentsPanel['read'] = async () => {
    if (!edit) return {};
    const found = (await import('./edits')).readEdit(edit, body.arguments, body.inputSchema);
    if ('args' in found) return sameJson(found.args, body.arguments) ? {} : { arguments: found.args };
    setErrors(found.errors);
    return undefined;
  };
  const panel = edit ? (
    <Suspense>
      <ArgumentsEditor
        question={question}
        edit={edit}
        errors={errors}
        onChange={change}
        onErrors={setErrors}
      />
    </Suspense>
  ) : (
    <CallArguments question={question} offersJson={offersJson} />
  );
  return { panel, read, beginEdit: () => change({ typed: {} }) };
}
