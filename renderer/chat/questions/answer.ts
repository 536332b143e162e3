import { useState } from 'react';
import type { FieldErrors, FormDraft } from '#shared/forms/form';
import type { Answer, Question } from '#shared/chat/questions';
import { lookAtDiskAgain } from '../../display/arguments/disk-looks';
import { type MirroredState, useApp } from '../../state/app';
import { act, request } from '../../state/bridge';
import { showFailure } from '../../state/ui';

/** Resolves to what main found wrong with the answer, which is nothing when it was taken. */
export async function answer({ id }: Question, given: Answer): Promise<FieldErrors> {
  const response = await request('question.answer', { id, answer: given });
  if (!response.ok) showFailure(response.failure);
  else if (response.value.file) lookAtDiskAgain();
  return response.ok ? response.value : {};
}

export function refusalOf({ body }: Question): Answer {
  return body.kind === 'approval' ? { action: 'deny', note: '' } : { action: 'cancel' };
}

export function keepDraft({ id }: Pick<Question, 'id'>, draft: FormDraft): void {
  act('question.saveDraft', { id, draft });
  // Main does not echo a draft, so the mirror's copy is kept up to date here.
  useApp.setState(({ questions }) => ({
    questions: questions.map((one) => (one.id === id ? { ...one, draft } : one)),
  }));
}

export function addToDraft(id: string, more: FormDraft): void {
  keepDraft({ id }, { ...useApp.getState().questions.find((one) => one.id === id)?.draft, ...more });
}

/** Text that is typed into a question. Main holds a copy, so that it survives a reload or a visit to another chat. */
export function useQuestionTexts(
  question: Question,
): [Partial<Record<string, string>>, (name: string, text: string) => void] {
  const draftIn = ({ questions }: MirroredState): FormDraft | undefined =>
    questions.find(({ id }) => id === question.id)?.draft;
  const stored = useApp(draftIn);
  // What was typed here wins, since main's copy can arrive a keystroke behind.
  const [own, setOwn] = useState<Record<string, string>>({});
  const set = (name: string, text: string): void => {
    setOwn((before) => ({ ...before, [name]: text }));
    addToDraft(question.id, { ...own, [name]: text });
  };
  return [{ ...(stored as Record<string, string> | undefined), ...own }, set];
}
