import { type ReactNode, useState } from 'react';
import { count } from '#shared/text/format';
import { Button } from '../../../ui/Button';
import { hasModifier } from '../../../ui/input/keys';
import { Body, Footer } from '../../../ui/Modal';
import { Callout } from '../../../ui/Status';
import { answer, useQuestionTexts } from '../answer';
import { QuestionFrame } from '../QuestionFrame';
import { CallTable, isTicked, type Waiting } from './CallTable';
import { Askers, Details, DetailsButton, Title } from './Heading';
import { AllowButtons, AllowForScript, type Lasting, MoreChoices } from './MoreChoices';
import { Note } from './Note';

/** Calls that wait together. An answer goes to exactly the calls that were on screen when it was given. */
export function BatchDialog({
  questions,
  onSplit,
}: {
  questions: [Waiting, ...Waiting[]];
  onSplit: () => void;
}): ReactNode {
  const [first] = questions;
  const { body } = first;
  const [{ note = '' }, setText] = useQuestionTexts(first);
  const [error, setError] = useState<string>();
  const [showsDetails, setShowsDetails] = useState(false);
  const tools = [...new Map(questions.map((one) => [`${one.server} ${one.body.tool}`, one])).values()];
  const dangerous = body.labels.destructive === true;
  const ticked = questions.filter(isTicked);
  const unticked = questions.filter((question) => !isTicked(question));
  const mayLast =
    ticked.length > 0 && questions.every((one) => one.server === first.server && !one.body.asksEveryTime);
  const sharedOffers = (ticked[0]?.body.offers ?? []).filter(({ id }) =>
    ticked.every((one) => one.body.offers.some((offer) => offer.id === id)),
  );

  const deny = (denied: Waiting[] = questions): Promise<unknown> =>
    Promise.all(denied.map((question) => answer(question, { action: 'deny', note })));
  const allow = async (lasting: Lasting): Promise<void> => {
    // First, or a lasting answer would let them run.
    await deny(unticked);
    // A script's calls start as they are answered, and a lasting answer lets them all go. So it comes last, to keep their order.
    const before = body.isFromScript ? ticked.slice(0, -1) : [];
    await Promise.all(before.map((question) => answer(question, { action: 'allow', scope: 'once' })));
    const [leader, ...others] = ticked.slice(before.length);
    const [failure] = Object.values(
      leader
        ? await answer(leader, {
            action: 'allow',
            ...lasting,
            note: body.isFromScript && unticked.length > 0 ? '' : note,
          })
        : {},
    );
    setError(failure);
    if (!failure) for (const question of others) void answer(question, { action: 'allow', scope: 'once' });
  };

  return (
    <QuestionFrame
      question={first}
      dangerous={dangerous}
      subject={questions.map(({ id }) => id).join()}
      shown={questions.length}
      onEscape={() => void deny()}
      onKeyDown={(event) => {
        if (event.key !== 'Enter' || !hasModifier(event)) return;
        event.preventDefault();
        if (note.trim()) void deny();
        else if (!dangerous) void allow({ scope: 'once' });
      }}
      title={
        tools.length > 1 ? (
          count(questions.length, 'call')
        ) : (
          <Title text={`${body.title ?? body.tool}, ${questions.length} times`} labels={body.labels} />
        )
      }
      beside={<Askers origin="model" servers={questions.map(({ server }) => server)} />}
      control={<DetailsButton open={showsDetails} onToggle={setShowsDetails} />}
    >
      <Body>
        {showsDetails && tools.map((question) => <Details key={question.id} question={question} />)}
        {[...new Set(questions.flatMap((one) => one.body.asksEveryTime ?? []))].map((why) => (
          <Callout key={why} tone="info">
            {why}
          </Callout>
        ))}
        <CallTable questions={questions} isMixed={tools.length > 1} offersJson={showsDetails} />
        {error && <Callout tone="error">{error}</Callout>}
      </Body>
      <Footer>
        <Button data-autofocus={dangerous || undefined} onClick={() => void deny()} className="mr-auto">
          Deny all
        </Button>
        <Note text={note} onChange={(text) => setText('note', text)} onDeny={() => void deny()} />
        <AllowButtons>
          <MoreChoices
            server={mayLast ? first.server : undefined}
            offers={sharedOffers}
            onChoose={(lasting) => void allow(lasting)}
            onDenyRest={
              body.isFromScript &&
              (() => tools.forEach((one) => void answer(one, { action: 'deny', note, scope: 'script' })))
            }
            other={{ label: 'One by one', choose: onSplit }}
          />
          {mayLast && tools.length === 1 && body.isFromScript && (
            <AllowForScript name={body.title ?? body.tool} onClick={() => void allow({ scope: 'script' })} />
          )}
          <Button
            look={dangerous ? 'danger' : 'primary'}
            disabled={ticked.length === 0}
            onClick={() => void allow({ scope: 'once' })}
          >
            {unticked.length === 0
              ? `Allow all ${questions.length}`
              : `Allow ${ticked.length}, deny ${unticked.length}`}
          </Button>
        </AllowButtons>
      </Footer>
    </QuestionFrame>
  );
}
