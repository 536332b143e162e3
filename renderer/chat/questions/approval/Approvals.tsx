import type { ReactNode } from 'react';
import { create } from 'zustand';
import { useShallow } from 'zustand/react/shallow';
import type { Approval, Question } from '#shared/chat/questions';
import { questionsHere, useApp } from '../../../state/app';
import { ApprovalDialog } from './ApprovalDialog';
import { BatchDialog } from './BatchDialog';

/** The questions that the person has chosen to answer one by one. */
const useSplit = create<{ ids: string[] }>(() => ({ ids: [] }));

function sharesAnswer(
  { id, server, body }: Question<Approval>,
  other: Question,
): other is Question<Approval> {
  if (other.id === id || other.body.kind !== 'approval' || !body.sharesWith || !other.body.sharesWith)
    return false;
  const isSameTool = other.server === server && other.body.tool === body.tool;
  return isSameTool || (body.sharesWith === 'safe-tools' && other.body.sharesWith === 'safe-tools');
}

/** The first approval that waits, with any that can share its answer. */
export function Approvals({ question }: { question: Question<Approval> }): ReactNode {
  const others = useApp(
    useShallow((state) => questionsHere(state).filter((other) => sharesAnswer(question, other))),
  );
  const isSplit = useSplit(({ ids }) => ids.includes(question.id));
  // An edit belongs to one call, and must not be hidden by others that arrive.
  const isEdited = Boolean(question.draft?.edit);
  if (others.length === 0 || isSplit || isEdited) return <ApprovalDialog question={question} />;
  const split = (): void => useSplit.setState({ ids: [question, ...others].map(({ id }) => id) });
  return <BatchDialog questions={[question, ...others]} onSplit={split} />;
}
