import { asSentence } from '#shared/text/format';
import type { Approver, Call, EndedCallState } from '#shared/chat/calls';
import { messageOf } from '#shared/base/failure';
import { asArray, asObject, asString, type JsonObject } from '#shared/json/json';
import { isOnlyShown } from '../content/audience';
import { NotRun, OutcomeUnknown, SignInNeeded } from '../servers/session/operation';
import { textOutcome } from './outcome';

/** How a call ended without an ordinary result. Claude decides from these words whether to repeat it, so they must be true. */
export type Ending = Pick<Call, 'outcome'> & { state: EndedCallState };

export const MAY_HAVE_RUN =
  'Its outcome is unknown: it may or may not have taken effect. Check before repeating it.';

const failed = (state: EndedCallState, reason: string, forPerson?: string): Ending => ({
  state,
  outcome: textOutcome(reason, true, forPerson),
});

/** Words about the person, who is "the user" to Claude and "you" on screen. */
type AboutPerson = (person: { who: string; whose: string; they: string }) => string;

const byPerson = (state: EndedCallState, words: AboutPerson): Ending =>
  failed(
    state,
    words({ who: 'The user', whose: 'The user’s', they: 'They' }),
    words({ who: 'You', whose: 'Your', they: 'You' }),
  );

export function denied(approver: Approver, note?: string): Ending {
  return byPerson('denied', ({ who, whose, they }) => {
    const said = note ? ` ${they} said: ${note}` : '';
    if (approver.by === 'mode')
      return `This call was denied and did not run: it needs approval, and the chat is set never to ask.${said}`;
    return `${approver.by === 'rule' ? `${whose} rule ${approver.rule}` : who} denied this call, and it did not run.${said}`;
  });
}

function signedOut(state: 'never-ran' | 'unknown', { message }: Error): Ending {
  const fate = state === 'unknown' ? MAY_HAVE_RUN : 'The call never ran.';
  const advice = 'The user can sign in from this call in the chat. Do not call this server until they have.';
  const outcome = textOutcome(
    `${asSentence(message)} ${fate} ${advice}`,
    true,
    `${asSentence(message)} ${fate}`,
  );
  return { state, outcome: { ...outcome, barriers: [{ kind: 'sign-in' }] } };
}

export function unanswered(error: unknown, { sent, stopped }: { sent: boolean; stopped: boolean }): Ending {
  if (stopped && sent)
    return byPerson(
      'cancelled',
      ({ who }) => `${who} cancelled this call while it was running. ${MAY_HAVE_RUN}`,
    );
  if (stopped)
    return byPerson('never-ran', ({ who }) => `${who} stopped this call before it started. It never ran.`);
  if (error instanceof SignInNeeded) return signedOut('never-ran', error);
  if (error instanceof OutcomeUnknown && error.cause instanceof SignInNeeded)
    return signedOut('unknown', error);
  if (error instanceof OutcomeUnknown)
    return failed('unknown', `${asSentence(error.message)} ${MAY_HAVE_RUN}`);
  return error instanceof NotRun
    ? failed('never-ran', `${asSentence(error.message)} The call never ran.`)
    : failed('failed', messageOf(error));
}

/** The tool answered, and Trefoil could not convert or store all of the answer. */
export function answeredInPart({ isError, content }: JsonObject, error: unknown): Ending {
  const text = asArray(content).flatMap((block) =>
    isOnlyShown(block) ? [] : (asString(asObject(block).text) ?? []),
  );
  const words = `The call ran${isError === true ? ', and reported an error' : ''}. Trefoil could not keep its whole result. ${messageOf(error)}`;
  return {
    state: isError === true ? 'failed' : 'done',
    outcome: textOutcome([words, ...text].join('\n\n'), isError === true),
  };
}

/** For a call that was left open, by an exit or by a turn that could not save its end. */
export function leftOpen({ state }: Call): Ending {
  return state === 'running'
    ? failed('unknown', `Trefoil closed while this call was running. ${MAY_HAVE_RUN}`)
    : failed('never-ran', 'Trefoil closed before this call started. It never ran.');
}
