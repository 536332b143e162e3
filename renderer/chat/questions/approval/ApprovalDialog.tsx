import { type ReactNode, useState } from 'react';
import type { Approval, Question } from '#shared/chat/questions';
import { Difference } from '../../../display/difference/Difference';
import { Button } from '../../../ui/Button';
import { hasModifier } from '../../../ui/input/keys';
import { Body, Footer, Spacer } from '../../../ui/Modal';
import { Callout } from '../../../ui/Status';
import { answer, useQuestionTexts } from '../answer';
import { QuestionFrame } from '../QuestionFrame';
import { useArgumentsPanel } from './editing/use-arguments-panel';
import { Askers, Details, DetailsButton, Title } from './Heading';
import { AllowButtons, AllowForScript, type Lasting, MoreChoices } from './MoreChoices';
import { Note } from './Note';

export function ApprovalDialog({ question }: { question: Question<Approval> }): ReactNode {
  const { server, body } = question;
  const [{ note = '', edit: typed }, setText] = useQuestionTexts(question);
  const [showsDetails, setShowsDetails] = useState(false);
  const { panel, read, beginEdit } = useArgumentsPanel(question, showsDetails);
  // Why main refused the edited arguments. It is hidden once they are edited again.
  const [refusal, setRefusal] = useState<{ reason?: string; typed?: string }>({});
  const error = refusal.typed === typed && refusal.reason;
  const dangerous = body.labels.destructive === true;
  // Main made the offers for the call as it came, so they may not cover an edited one.
  const offers = typed ? [] : body.offers;
  const name = body.title ?? body.tool;

  const deny = (): void => void answer(question, { action: 'deny', note });
  const allow = (lasting: Lasting): void =>
    void read().then(async (edit) => {
      const errors = edit ? await answer(question, { action: 'allow', ...lasting, ...edit, note }) : {};
      setRefusal({ reason: Object.values(errors)[0], typed });
    });

  return (
    <QuestionFrame
      question={question}
      dangerous={dangerous}
      onEscape={deny}
      onKeyDown={(event) => {
        if (event.key !== 'Enter' || !hasModifier(event)) return;
        // Or the button that has the focus would be pressed as well.
        event.preventDefault();
        if (note.trim()) deny();
        else if (!dangerous) allow({ scope: 'once' });
      }}
      title={<Title text={name} labels={body.labels} />}
      beside={<Askers origin={body.origin} servers={[server]} />}
      control={<DetailsButton open={showsDetails} onToggle={setShowsDetails} />}
    >
      <Body>
        {showsDetails && <Details question={question} />}
        {body.asksEveryTime && <Callout tone="info">{body.asksEveryTime}</Callout>}
        {body.changes && (
          <>
            <Callout tone="warning">
              This tool, or how its server is started, has changed since you allowed it.
            </Callout>
            <Difference lines={body.changes} />
          </>
        )}
        {panel}
      </Body>
      {error && (
        <div className="max-h-28 shrink-0 overflow-y-auto px-5 pb-2">
          <Callout tone="error">{error}</Callout>
        </div>
      )}
      <Footer>
        <Button
          data-autofocus={dangerous || undefined}
          onClick={deny}
          className="outline-ink/55 mr-auto outline-offset-2 focus:outline-2"
        >
          Deny
        </Button>
        {body.origin === 'model' ? (
          <Note text={note} onChange={(text) => setText('note', text)} onDeny={deny} />
        ) : (
          <Spacer />
        )}
        <AllowButtons>
          <MoreChoices
            server={body.asksEveryTime ? undefined : server}
            offers={offers}
            onChoose={allow}
            onDenyRest={
              body.isFromScript && (() => void answer(question, { action: 'deny', note, scope: 'script' }))
            }
            other={typed ? undefined : { label: 'Edit arguments', choose: beginEdit }}
          />
          {!body.asksEveryTime && (
            <>
              {body.origin === 'view' && (
                <Button onClick={() => allow({ scope: 'view' })}>Allow while this view is open</Button>
              )}
              {body.isFromScript && <AllowForScript name={name} onClick={() => allow({ scope: 'script' })} />}
              <Button
                title={`${name}, with any arguments, in every chat`}
                onClick={() => allow({ scope: 'always' })}
              >
                Always allow
              </Button>
            </>
          )}
          <Button look={dangerous ? 'danger' : 'primary'} onClick={() => allow({ scope: 'once' })}>
            Allow once
          </Button>
        </AllowButtons>
      </Footer>
    </QuestionFrame>
  );
}
