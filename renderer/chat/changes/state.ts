import { create } from 'zustand';
import type { ChangeSet, Conflict, Refused, Selection, Settlement } from '#shared/chat/changes';
import type { Failure } from '#shared/base/failure';
import { request } from '../../state/bridge';
import { showFailure, useUi } from '../../state/ui';

/** What an undo has to ask or say. `settle` gets undefined if the dialog is dismissed. */
export type Asking =
  | { kind: 'conflicts'; selection: Selection; conflicts: Conflict[]; settle: (how?: Settlement) => void }
  | { kind: 'refused'; selection: Selection; refused: Refused[]; failure?: Failure; settle: () => void }
  | { kind: 'rewind'; changes: ChangeSet; settle: (undo?: boolean) => void };

interface ChangesState {
  /** The reply whose changes are being reviewed. */
  review?: { chatId: string; entryId: number };
  asking?: Asking;
  /** Counts finished undos, so that what shows changes is read again. */
  revision: number;
}

export const useChanges = create<ChangesState>(() => ({ revision: 0 }));

// So that a question behind these dialogs ignores the keys that are meant for them.
useChanges.subscribe(({ review, asking }) =>
  useUi.setState({ hasOtherDialog: (review ?? asking) !== undefined }),
);

/** From the first click until the last dialog, so that a double click does not start a second undo. */
let isUnderWay = false;

async function ask<Answer>(
  asking: (settle: (answer?: Answer) => void) => Asking,
): Promise<Answer | undefined> {
  const answer = await new Promise<Answer | undefined>((settle) =>
    useChanges.setState({ asking: asking(settle) }),
  );
  useChanges.setState({ asking: undefined });
  return answer;
}

async function attempt(selection: Selection, settlement?: Settlement): Promise<boolean> {
  const response = await request('changes.restore', { ...selection, settlement });
  useChanges.setState(({ revision }) => ({ revision: revision + 1 }));
  const { conflicts = [], refused = [] } = response.ok ? response.value : {};
  if (conflicts.length > 0) {
    const how = await ask<Settlement>((settle) => ({ kind: 'conflicts', selection, conflicts, settle }));
    return how !== undefined && attempt(selection, how);
  }
  const failure = response.ok ? undefined : response.failure;
  if (failure ?? refused.length > 0)
    await ask((settle) => ({ kind: 'refused', selection, refused, failure, settle: () => settle() }));
  return response.ok;
}

/** Undoes or redoes, asking about any file that has changed since. False if the person backed out, or it failed. */
export async function restore(selection: Selection): Promise<boolean> {
  if (isUnderWay) return false;
  isUnderWay = true;
  return attempt(selection).finally(() => (isUnderWay = false));
}

/** Before the chat goes back to the message at or above an entry, offers to undo what came after. False to stay. */
export async function mayRewind(chatId: string, entryId: number): Promise<boolean> {
  const response = await request('changes.leftBehind', { chatId, entryId });
  if (!response.ok) {
    showFailure(response.failure);
    return false;
  }
  const changes = { ...response.value, files: response.value.files.filter(({ undone }) => !undone) };
  if (changes.files.length === 0) return true;
  const undo = await ask<boolean>((settle) => ({ kind: 'rewind', changes, settle }));
  return undo
    ? restore({ chatId, callIds: changes.calls.map(({ id }) => id), direction: 'undo' })
    : undo === false;
}
