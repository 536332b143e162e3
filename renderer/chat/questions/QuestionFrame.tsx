import { BellOff, Square } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useId, useRef, useState } from 'react';
import type { Question } from '#shared/chat/questions';
import { questionsHere, useActivity, useApp, useChatId } from '../../state/app';
import { act } from '../../state/bridge';
import { isCovered, useUi } from '../../state/ui';
import { Button } from '../../ui/Button';
import { classes } from '../../ui/classes';
import { Paragraphs } from '../../ui/Directed';
import { Callout } from '../../ui/Status';
import { REACTION_MS, useArmed } from '../../ui/input/use-armed';
import { useWindowFocusCount } from '../../ui/input/use-window-focus-count';
import { isTypingElsewhere, useStrayKeyGuard } from './use-stray-keys';

const TABBABLE = ':is(button, input, textarea, select, [tabindex="0"]):not(:disabled)';

interface FrameProps {
  question: Question;
  /** Who asks: above the title, or for an approval, `beside` it. */
  eyebrow?: ReactNode;
  beside?: ReactNode;
  /** Goes before Stop. */
  control?: ReactNode;
  title: ReactNode;
  dangerous?: boolean;
  onEscape: () => void;
  onKeyDown?: (event: KeyboardEvent) => void;
  /** Changes when the dialog comes to ask about something else. */
  subject?: string;
  /** How many of the waiting questions it shows. */
  shown?: number;
  children: ReactNode;
}

function keepFocusInside(event: KeyboardEvent<HTMLElement>): void {
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>(TABBABLE)];
  const [leavingFrom, wrapTo] = event.shiftKey ? [stops[0], stops.at(-1)] : [stops.at(-1), stops[0]];
  if (event.target !== leavingFrom && !(event.shiftKey && event.target === event.currentTarget)) return;
  event.preventDefault();
  wrapTo?.focus();
}

export function Asks({
  question: { server, during },
  what = 'asks',
}: {
  question: Question;
  what?: string;
}): ReactNode {
  return (
    <span>
      <b className="text-ink font-semibold">{server}</b> {what}
      {during && `, while running ${during}`}
    </span>
  );
}

export function QuestionNotes({ question: { expired, hookFailure } }: { question: Question }): ReactNode {
  return (
    <>
      {expired && (
        <Callout tone="error">
          {expired} This question has expired. Anything you typed is kept, and filled in if the server asks
          again.
        </Callout>
      )}
      {hookFailure && <Callout tone="warning">{hookFailure}</Callout>}
    </>
  );
}

/**
 * A question takes the composer's place. It holds the keyboard like any modal dialog, but covers nothing,
 * so the transcript can be read and another chat opened while it waits.
 */
export function QuestionFrame({
  question,
  eyebrow,
  beside,
  control,
  title,
  dangerous,
  onEscape,
  onKeyDown,
  subject,
  shown = 1,
  children,
}: FrameProps): ReactNode {
  const ref = useRef<HTMLDivElement>(null);
  const id = useId();
  const chatId = useChatId();
  const busy = useActivity() !== undefined;
  const waiting = useApp((state) => questionsHere(state).length);
  const covered = useUi(isCovered);
  // Uncovering it, or bringing the window forward by a click on it, is as sudden as opening it.
  const appearance = `${subject ?? ''} ${String(covered)} ${useWindowFocusCount()}`;
  // A pointer that rests on the composer's buttons is about to press one of them.
  const [waitMs] = useState(() =>
    document.querySelector('[data-toolbar] button:hover') ? 2 * REACTION_MS : REACTION_MS,
  );
  const armed = useArmed(ref, waitMs, appearance);
  useStrayKeyGuard(appearance);
  useEffect(() => {
    if (covered || isTypingElsewhere()) return;
    (
      ref.current?.querySelector<HTMLElement>('[data-autofocus], form :is(input, textarea, select)') ??
      ref.current
    )?.focus();
  }, [covered]);
  useEffect(() => {
    if (covered) return;
    // On the window, so that it also works after a click on the transcript.
    const onKey = (event: globalThis.KeyboardEvent): void => {
      if (event.key === 'Escape' && !event.defaultPrevented && !isTypingElsewhere()) onEscape();
    };
    window.addEventListener('keydown', onKey);
    return () => window.removeEventListener('keydown', onKey);
  }, [covered, onEscape]);

  return (
    <div className="column relative z-40 flex max-h-[72%] shrink-0 flex-col pb-4">
      <div
        ref={ref}
        role={dangerous ? 'alertdialog' : 'dialog'}
        aria-modal
        aria-disabled={!armed || undefined}
        aria-labelledby={`${id}-who ${id}-title`}
        tabIndex={-1}
        onKeyDown={(event) => (event.key === 'Tab' ? keepFocusInside(event) : onKeyDown?.(event))}
        className={classes(
          'floating relative flex min-h-0 flex-col rounded-2xl outline-none [&_button]:transition-opacity aria-disabled:[&_button]:opacity-50',
          dangerous && 'border-danger/60',
        )}
      >
        <header
          className={classes(
            'px-5 pt-4',
            !eyebrow && 'flex items-baseline justify-between gap-3',
            !eyebrow && (waiting > shown ? 'pr-48' : 'pr-36'),
          )}
        >
          {eyebrow && (
            <p
              id={`${id}-who`}
              className={classes(
                'text-muted mb-2 flex items-center gap-1.5 text-sm wrap-anywhere',
                question.frequent ? 'mr-52' : waiting > shown ? 'mr-28' : 'mr-14',
              )}
            >
              {eyebrow}
            </p>
          )}
          <h2
            id={`${id}-title`}
            className="max-h-32 overflow-y-auto text-[1.0625rem] leading-snug font-semibold wrap-anywhere whitespace-pre-line"
          >
            {typeof title === 'string' ? <Paragraphs text={title} /> : title}
          </h2>
          {beside && (
            <p id={`${id}-who`} className="text-muted max-w-1/2 shrink-0 text-right text-sm wrap-anywhere">
              {beside}
            </p>
          )}
        </header>
        {children}
        <div className="text-muted absolute top-3.5 right-3 flex h-7 items-center gap-1 text-sm">
          {waiting > shown && (
            <span className="mr-2 tabular-nums">
              {shown} of {waiting}
            </span>
          )}
          {control}
          {question.frequent && (
            <Button
              small
              look="quiet"
              icon={BellOff}
              title={`Decline all questions from ${question.server}`}
              onClick={() => act('servers.silence', { server: question.server, silenced: true })}
            >
              Silence
            </Button>
          )}
          {busy && !question.expired && (
            <Button small look="quiet" onClick={() => act('chat.stop', { chatId })}>
              <Square className="size-2.5 fill-current" aria-hidden />
              Stop
            </Button>
          )}
        </div>
      </div>
    </div>
  );
}
