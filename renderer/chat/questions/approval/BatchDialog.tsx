import { type ReactNode, useState } from 'react';
import { count } from '#shared/text/format';
import type { Approval, Question } from '#shared/chat/questions';
import { CallArguments } from '../../../display/arguments/CallArguments';
import { Revealed } from '../../../display/content/Revealed';
import { Button } from '../../../ui/Button';
import { hasModifier } from '../../../ui/input/keys';
import { Body, Footer } from '../../../ui/Modal';
import { Badge, Callout } from '../../../ui/Status';
import { answer, useQuestionTexts } from '../answer';
import { QuestionFrame } from '../QuestionFrame';
import { Eyebrow } from './Eyebrow';
import { AllowButtons, type Lasting, MoreChoices } from './MoreChoices';
import { Note } from './Note';
import { Reach } from '../../../screens/servers/sandbox/Reach';

type Waiting = Question<Approval>;

/** Each call in full, under its tool's name, which is not repeated for a run of calls to one tool. `children` follow the first. */
function Calls({ questions, children }: { questions: Waiting[]; children: ReactNode }): ReactNode {
  return (
    <ul aria-label="Calls" className="flex flex-col gap-1">
      {questions.map((question, index) => {
        const { id, server, body } = question;
        const before = questions[index - 1];
        return (
          <li key={id} className="flex flex-col gap-1">
            {(before?.body.tool !== body.tool || before.server !== server) && (
              <p className="flex flex-wrap items-center gap-x-2 pt-1.5 wrap-anywhere">
                <b className="font-medium">
                  <Revealed text={body.title ?? body.tool} />
                </b>
                <span className="text-muted font-mono text-xs">
                  <Revealed text={`${server} · ${body.tool}`} />
                </span>
                <Badge>
                  {body.labels.readOnly ? 'Read-only' : 'Makes changes'}
                  {!body.isBuiltIn && ', says the server'}
                </Badge>
                <Reach server={server} />
              </p>
            )}
            <CallArguments question={question} />
            {index === 0 && children}
          </li>
        );
      })}
    </ul>
  );
}

/** Calls that wait together. An answer goes to exactly the calls that were on screen when it was given. */
export function BatchDialog({
  questions,
  onSplit,
}: {
  questions: [Waiting, ...Waiting[]];
  onSplit: () => void;
}): ReactNode {
  const [first] = questions;
  const [{ note = '' }, setText] = useQuestionTexts(first);
  const [error, setError] = useState<string>();
  const sharedOffers = first.body.offers.filter(({ id }) =>
    questions.every(({ body }) => body.offers.some((offer) => offer.id === id)),
  );

  const deny = (): void => {
    for (const question of questions) void answer(question, { action: 'deny', note });
  };
  const allow = async (lasting: Lasting): Promise<void> => {
    const [failure] = Object.values(await answer(first, { action: 'allow', ...lasting, note }));
    setError(failure);
    if (!failure)
      for (const question of questions.slice(1)) void answer(question, { action: 'allow', scope: 'once' });
  };

  return (
    <QuestionFrame
      question={first}
      subject={questions.map(({ id }) => id).join()}
      shown={questions.length}
      onEscape={deny}
      onKeyDown={(event) => {
        if (event.key !== 'Enter' || !hasModifier(event)) return;
        event.preventDefault();
        if (note.trim()) deny();
        else void allow({ scope: 'once' });
      }}
      eyebrow={<Eyebrow origin="model" servers={questions.map(({ server }) => server)} />}
      title={count(questions.length, 'call')}
    >
      <Body>
        <Calls questions={questions}>
          <div className="text-muted flex items-center justify-end gap-1 text-sm">
            Just this one:
            <Button small look="quiet" onClick={() => void answer(first, { action: 'deny', note })}>
              Deny
            </Button>
            <Button
              small
              look="quiet"
              onClick={() => void answer(first, { action: 'allow', scope: 'once', note })}
            >
              Allow once
            </Button>
          </div>
        </Calls>
        {error && <Callout tone="error">{error}</Callout>}
      </Body>
      <Footer>
        <Button onClick={deny} className="mr-auto">
          Deny all
        </Button>
        <Note text={note} onChange={(text) => setText('note', text)} onDeny={deny} />
        <AllowButtons offers={sharedOffers}>
          <Button look="quiet" onClick={onSplit}>
            One by one
          </Button>
          {questions.every(({ server }) => server === first.server) && (
            <MoreChoices
              server={first.server}
              offers={sharedOffers}
              onChoose={(lasting) => void allow(lasting)}
            />
          )}
          <Button look="primary" onClick={() => void allow({ scope: 'once' })}>
            Allow all {questions.length}
          </Button>
        </AllowButtons>
      </Footer>
    </QuestionFrame>
  );
}
