import { ExternalLink } from 'lucide-react';
import type { ReactNode } from 'react';

import { LongText } from '../../display/content/LongText';
import { OnlyShown } from '../../display/content/OnlyShown';
import { count } from '#shared/text/format';
import type {
  SamplingRequest,
  BrowserStep,
  FormRequest,
  Question,
  SamplingReview,
} from '#shared/chat/questions';
import { Address } from '../../display/content/Address';
import { Fields, useForm } from '../../ui/forms/Fields';
import { Labelled } from '../../ui/forms/Labelled';
import { useSpeaker } from '../../state/app';
import { act } from '../../state/bridge';
import { Button } from '../../ui/Button';
import { fieldDirection } from '../../ui/Directed';
import { Body, Footer, Spacer } from '../../ui/Modal';
import { Callout } from '../../ui/Status';
import { answer, keepDraft, useQuestionTexts } from './answer';
import { Asks, QuestionFrame, QuestionNotes } from './QuestionFrame';

const cancel = (question: Question) => (): void => void answer(question, { action: 'cancel' });

/** Cancel and Decline are different answers: one dismisses the question, the other says no. */
function Refusals({ question, canDecline = true }: { question: Question; canDecline?: boolean }): ReactNode {
  return (
    <>
      <Button onClick={cancel(question)}>{question.expired ? 'Close' : 'Cancel'}</Button>
      {canDecline && !question.expired && (
        <Button onClick={() => void answer(question, { action: 'decline' })}>Decline</Button>
      )}
      <Spacer />
    </>
  );
}

export function FormDialog({ question }: { question: Question<FormRequest> }): ReactNode {
  const { fields, message } = question.body;
  const form = useForm(fields, question.draft, (draft) => keepDraft(question, draft));
  const submit = form.whenValid((_values, element) => {
    void answer(question, { action: 'submit', draft: form.draft }).then((errors) =>
      form.reject(errors, element),
    );
  });
  return (
    <QuestionFrame
      question={question}
      eyebrow={<Asks question={question} />}
      title={message || 'A question'}
      onEscape={cancel(question)}
    >
      <form noValidate onSubmit={submit} className="flex min-h-0 flex-col">
        <Body>
          <QuestionNotes question={question} />
          {fields.some((field) => field.kind === 'text' && field.secret) && (
            <Callout tone="warning">
              Servers should ask for secrets in the browser, not in a form. What you type goes to{' '}
              {question.server} alone. Only continue if you trust it.
            </Callout>
          )}
          <Fields form={form} />
        </Body>
        <Footer>
          <Refusals question={question} />
          <Button type="submit" look="primary" disabled={question.expired !== undefined}>
            Submit
          </Button>
        </Footer>
      </form>
    </QuestionFrame>
  );
}

export function BrowserDialog({ question }: { question: Question<BrowserStep> }): ReactNode {
  const { url, message, opened } = question.body;
  const speaker = useSpeaker();

  return (
    <QuestionFrame
      question={question}
      eyebrow={<Asks question={question} what="asks you to continue in your browser" />}
      title={message || 'Continue in your browser'}
      onEscape={cancel(question)}
    >
      <Body>
        <QuestionNotes question={question} />
        <Address url={url} />
        <p role="status" className="text-muted">
          {opened
            ? 'Waiting for you to finish in the browser.'
            : `Trefoil and ${speaker} cannot see what you enter there.`}
        </p>
      </Body>
      <Footer>
        <Refusals question={question} canDecline={!opened} />
        <Button
          look={opened ? 'plain' : 'primary'}
          icon={ExternalLink}
          disabled={question.expired !== undefined}
          onClick={() => act('question.openBrowser', { id: question.id })}
        >
          {opened ? 'Open again' : 'Open in browser'}
        </Button>
        {opened && (
          <Button look="primary" onClick={() => void answer(question, { action: 'done' })}>
            Done
          </Button>
        )}
      </Footer>
    </QuestionFrame>
  );
}

/** Before a server's request goes to the model, and again before the reply goes back. Every text can be edited. */
export function SamplingDialog({
  question,
}: {
  question: Question<SamplingRequest | SamplingReview>;
}): ReactNode {
  const { body, server } = question;
  const [edited, setText] = useQuestionTexts(question);
  const isRequest = body.kind === 'sampling';
  const texts = isRequest
    ? [
        ...(body.system ? [{ key: 'system', label: 'System prompt', text: body.system }] : []),
        ...body.messages.map(({ role, text, images }, index) => ({
          key: String(index),
          label: `${role === 'user' ? 'To' : 'As'} ${body.speaker}${images > 0 ? `, with ${count(images, 'image')}` : ''}`,
          text,
        })),
      ]
    : [{ key: 'text', label: `${body.speaker}’s reply`, text: body.text }];
  const draft = Object.fromEntries(texts.map(({ key, text }) => [key, edited[key] ?? text]));
  const decline = (): void => void answer(question, { action: 'decline' });
  return (
    <QuestionFrame
      question={question}
      eyebrow={<Asks question={question} what={`wants to ask ${body.speaker} something`} />}
      title={isRequest ? 'Let this server use the model?' : `Give this reply to ${server}?`}
      onEscape={decline}
    >
      <Body>
        {isRequest && (
          <p className="text-muted text-sm">
            {body.model} writes up to {count(body.maxTokens, 'token')}, at your cost. It sees only what is
            below, and none of your chats.
          </p>
        )}
        {isRequest && body.onlyShown && (
          <OnlyShown>
            <LongText start={body.onlyShown} name="note" />
          </OnlyShown>
        )}
        {texts.map(({ key, label }) => (
          <Labelled key={key} label={label}>
            {(control) => (
              <textarea
                {...control}
                dir={fieldDirection(draft[key] ?? '')}
                value={draft[key]}
                onChange={({ target }) => setText(key, target.value)}
                className="control field-sizing-content resize-none"
              />
            )}
          </Labelled>
        ))}
      </Body>
      <Footer>
        <Button onClick={decline}>Deny</Button>
        <Spacer />
        <Button look="primary" onClick={() => void answer(question, { action: 'submit', draft })}>
          Allow once
        </Button>
      </Footer>
    </QuestionFrame>
  );
}
