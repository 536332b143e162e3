import type { ReactNode } from 'react';
import type { Question, SkillApproval } from '#shared/chat/questions';
import { Revealed } from '../../display/content/Revealed';
import { Limits, SkillReader } from '../../screens/skills/SkillReader';
import { Button } from '../../ui/Button';
import { Fold } from '../../ui/Fold';
import { Body, Footer, Spacer } from '../../ui/Modal';
import { Speaker } from '../../ui/Speaker';
import { Callout } from '../../ui/Status';
import { answer } from './answer';
import { QuestionFrame } from './QuestionFrame';

export default function SkillDialog({ question }: { question: Question<SkillApproval> }): ReactNode {
  const { key, name, description, limits, changes } = question.body;
  const deny = (): void => void answer(question, { action: 'deny', note: '' });
  const allow = (scope: 'once' | 'always'): void => void answer(question, { action: 'allow', scope });
  return (
    <QuestionFrame
      question={question}
      onEscape={deny}
      title={<Revealed text={`Load the skill ${name}`} />}
      beside={<Revealed text={question.server} />}
    >
      <Body>
        <p className="line-clamp-4 wrap-anywhere">
          <Revealed text={description} />
        </p>
        <p className="text-muted text-sm">
          <Speaker /> will follow these instructions from {question.server}, and they may have it run scripts.
          Each tool call is still judged by itself.
        </p>
        {changes.length > 0 && (
          <Callout tone="warning">
            It has changed since you allowed it.
            <ul className="max-h-24 overflow-y-auto">
              {changes.map((change) => (
                <li key={change}>
                  <Revealed text={change} />
                </li>
              ))}
            </ul>
          </Callout>
        )}
        <Limits limits={limits} />
        <Fold heading={<span className="text-sm">Read it first</span>}>
          <div className="mt-2">
            <SkillReader skillKey={key} isBare />
          </div>
        </Fold>
      </Body>
      <Footer>
        <Button onClick={deny}>Deny</Button>
        <Spacer />
        <Button title="In every chat, until its files change" onClick={() => allow('always')}>
          Always allow
        </Button>
        <Button look="primary" onClick={() => allow('once')}>
          Allow once
        </Button>
      </Footer>
    </QuestionFrame>
  );
}
