import type { ReactNode } from 'react';
import type { Question } from '#shared/chat/questions';
import { onFirstUse } from '../../ui/later';
import { Approvals } from './approval/Approvals';
import { BrowserDialog, FormDialog, SamplingDialog } from './ServerQuestions';

const SkillDialog = onFirstUse(async () => (await import('./SkillDialog')).default);

export function QuestionDialog({ question }: { question: Question }): ReactNode {
  const { body } = question;
  switch (body.kind) {
    case 'approval':
      return <Approvals question={{ ...question, body }} />;
    case 'skill':
      return <SkillDialog question={{ ...question, body }} />;
    case 'form':
      return <FormDialog question={{ ...question, body }} />;
    case 'url':
      return <BrowserDialog question={{ ...question, body }} />;
    case 'sampling':
    case 'sampling-reply':
      return <SamplingDialog question={{ ...question, body }} />;
  }
}
