import { Ban, Check, CircleAlert, CircleDashed, CircleHelp, Hand, type LucideIcon, X } from 'lucide-react';
import { lazy, type ReactNode, Suspense } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { RUN_TOOL } from '#shared/scripts/script';
import { describeAllAsked } from '#shared/chat/activity';
import { type Call, filesOf, isOpen, ranWithStrangers, wasRefused } from '#shared/chat/calls';
import type { Part } from '#shared/content/content';
import { formatDuration, formatTokens, truncate } from '#shared/text/format';
import { Strangers } from '../../display/arguments/Strangers';
import { Parts } from '../../display/content/Parts';
import { act } from '../../state/bridge';
import { useTranscript } from '../../state/transcript';
import { IconButton } from '../../ui/Button';
import { classes } from '../../ui/classes';
import { Directed } from '../../ui/Directed';
import { Chevron } from '../../ui/Fold';
import { Speaker } from '../../ui/Speaker';
import { Callout, Clock, Spinner } from '../../ui/Status';
import { RecalledLinks } from '../memory/RecalledLinks';
import { NoteLine } from '../memory/NoteLine';
import { FileCards } from '../files/FileCard';
import { setStepOpen, useChoices } from '../folds/choices';
import { isLarge } from '../folds/runs';
import { useScriptCalls } from './use-script-calls';
import { decidedBy, factsOf, gist, previewOf, reasonOf, titleOf } from './call-words';
import { CallDetails } from './CallDetails';
import { Warnings } from './Warnings';

const AppView = lazy(() => import('../../display/views/AppView'));

/** A running call shows its time from here on. */
const SLOW_MS = 3_000;

const STATES: Record<Call['state'], { words: string; icon?: LucideIcon; tint?: string }> = {
  queued: { words: 'Queued', icon: CircleDashed },
  asking: { words: 'Waiting for you', icon: Hand, tint: 'text-tool' },
  running: { words: 'Running' },
  done: { words: 'Finished', icon: Check },
  failed: { words: 'Failed', icon: CircleAlert, tint: 'text-danger' },
  denied: { words: 'Denied', icon: Ban },
  cancelled: { words: 'Cancelled', icon: Ban },
  'never-ran': { words: 'Never ran', icon: Ban },
  unknown: { words: 'Outcome unknown', icon: CircleHelp, tint: 'text-tool' },
};

/** A call that simply finished says so only to a screen reader. */
function Status({ call }: { call: Call }): ReactNode {
  const { state, startedAt, endedAt } = call;
  const { words } = STATES[state];
  if (state === 'done') return <span className="sr-only">{words}</span>;
  return (
    <span
      className={classes('shrink-0 text-sm tabular-nums', state === 'failed' ? 'text-danger' : 'text-muted')}
    >
      {state === 'denied' ? (
        `${words} ${decidedBy(call)?.short ?? ''}`
      ) : state !== 'running' ? (
        words
      ) : endedAt !== undefined ? (
        'Saving its result'
      ) : (
        <>
          {words}
          <Clock>
            {(now) =>
              now - (startedAt ?? now) >= SLOW_MS && ` for ${formatDuration(now - (startedAt ?? now))}`
            }
          </Clock>
        </>
      )}
    </span>
  );
}

const isForTheEye = ({ kind, onlyShown }: Part): boolean => onlyShown ?? (kind !== 'text' && kind !== 'data');

/** What should be seen without opening the card. */
function Highlights({ call, open }: { call: Call; open: boolean }): ReactNode {
  const { progress, outcome, origin } = call;
  const visual = open || call.children?.files.length ? [] : (outcome?.parts.filter(isForTheEye) ?? []);
  const reason = !open && reasonOf(call);
  const large = outcome && isLarge(outcome);
  return (
    <div
      className={classes('flex flex-col gap-2 empty:hidden', open || call.view ? 'px-3 pb-3' : 'pb-1 pl-5')}
    >
      {progress && (progress.progress !== undefined || progress.message) && (
        <div className="text-muted flex items-center gap-3 text-xs">
          <progress
            aria-label="Progress"
            max={progress.total}
            value={progress.total ? progress.progress : undefined}
            className="accent-tool h-3 w-32 shrink-0"
          />
          <span className="truncate">
            {[
              [progress.progress, progress.total].filter((n) => n !== undefined).join(' of '),
              progress.message,
            ]
              .filter(Boolean)
              .join(' · ')}
          </span>
        </div>
      )}
      {reason && (
        <p className="text-muted line-clamp-3 text-sm wrap-anywhere whitespace-pre-line">
          <Directed text={truncate(previewOf(reason), 600)} />
        </p>
      )}
      {call.asked && wasRefused(call) && (
        <p className="text-muted text-sm">{describeAllAsked(call.asked)}.</p>
      )}
      {call.note && call.state !== 'denied' && (
        <p className="text-muted line-clamp-3 text-sm wrap-anywhere">
          You said: <Directed text={call.note} />
        </p>
      )}
      {large && (
        <Callout tone="warning">
          Large output: about {formatTokens(outcome.fullTokens)} tokens.{' '}
          {outcome.overflow && origin === 'model' && (
            <>
              It was cut at the limit; <Speaker /> got {formatTokens(outcome.tokens)} and can page through the
              rest.
            </>
          )}
        </Callout>
      )}
      {(open || ranWithStrangers(call)) && <Strangers chatId={call.chatId} strangers={call.strangers} />}
      <Warnings call={call} />
      {outcome?.recalled && <RecalledLinks recalled={outcome.recalled} />}
      {visual.length > 0 && <Parts parts={visual} />}
    </div>
  );
}

const CHILDREN_SHOWN = 20;

function ViewCalls({ parent }: { parent: Call }): ReactNode {
  const ids = useTranscript(
    useShallow(({ calls }) =>
      Object.values(calls)
        .flatMap((call) => (call.parent === parent.id ? [call.id] : []))
        .slice(-CHILDREN_SHOWN),
    ),
  );
  if (ids.length === 0) return null;
  return (
    <div className="flex flex-col gap-1.5 px-3 pb-3">
      <p className="text-muted text-xs font-semibold">
        The view’s latest calls, which <Speaker /> does not see
      </p>
      {ids.map((id) => (
        <CallCard key={id} id={id} />
      ))}
    </div>
  );
}

/** Some of a script's calls. They are read from main, which sends the window none of them by itself. */
function ScriptCalls({ script, only }: { script: Call; only?: string[] }): ReactNode {
  const { calls, pager } = useScriptCalls(script, only);
  if (calls.length === 0) return null;
  return (
    <div role="group" aria-label="The script’s calls" className="flex flex-col">
      {!only && <p className="text-muted mb-1 text-xs font-semibold">Its calls</p>}
      {calls.map((call) => (
        <Card key={call.id} call={call} />
      ))}
      {pager}
    </div>
  );
}

export function CallCard({ id }: { id: string }): ReactNode {
  const call = useTranscript((state) => state.calls[id]);
  if (!call) return null;
  if (call.outcome?.note) return <NoteLine chatId={call.chatId} change={call.outcome.note} />;
  return (
    <>
      {!call.outcome?.file && <Card call={call} />}
      <FileCards files={filesOf(call)} />
    </>
  );
}

function Card({ call }: { call: Call }): ReactNode {
  const { id } = call;
  const toggled = useChoices(({ opened }) => opened[id]);
  const isScript = call.tool === RUN_TOOL && !call.server;
  // Whoever ran a tool by hand wants to see what it gave.
  const open = toggled ?? (call.origin === 'person' && !isOpen(call) && !call.view);
  const { icon: Icon, tint = 'text-muted' } = STATES[call.state];
  const time = call.startedAt ?? call.endedAt;
  const about = gist(call);
  const framed = open || call.view !== undefined;
  return (
    <div
      role="group"
      aria-label={`Tool call ${call.tool}`}
      className={classes('@container', framed && 'mb-1 rounded-xl border')}
    >
      <div className="flex items-center">
        <button
          type="button"
          aria-expanded={open}
          title={
            time === undefined
              ? undefined
              : new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'medium' })
          }
          onClick={() => setStepOpen(id, !open)}
          className={classes(
            'group flex min-w-0 flex-1 items-center gap-1.5 text-left',
            framed ? 'h-9 rounded-xl px-3' : 'h-7 rounded',
          )}
        >
          {Icon ? <Icon className={classes('size-3.5', tint)} aria-hidden /> : <Spinner />}
          <span data-findable className="contents">
            <Directed text={titleOf(call)} className="truncate" />
          </span>
          <span className="text-muted max-w-32 shrink-0 truncate text-sm empty:hidden">
            {call.server !== about && [call.server, call.server && about && '·'].filter(Boolean).join(' ')}
          </span>
          <Directed text={about} className="text-muted min-w-0 flex-1 truncate text-left text-sm" />
          <Status call={call} />
          <span
            className={classes(!open && 'opacity-0 group-hover:opacity-100 group-focus-visible:opacity-100')}
          >
            <Chevron open={open} />
          </span>
        </button>
        {(call.state === 'running' || call.state === 'queued') && (
          <IconButton
            label="Cancel call"
            icon={X}
            className={classes(framed && 'mr-2 -ml-1')}
            onClick={() => act('call.cancel', { callId: id })}
          />
        )}
      </div>
      <Highlights call={call} open={open} />
      {open && (
        <CallDetails
          call={call}
          decidedBy={[decidedBy(call)?.long, factsOf(call)].filter(Boolean).join(' · ') || undefined}
        />
      )}
      {open && !isScript && <ViewCalls parent={call} />}
      {isScript && (open || Boolean(call.children?.notable.length)) && (
        <div className={open ? 'px-3 pb-3 empty:hidden' : 'pl-5'}>
          <ScriptCalls script={call} only={open ? undefined : call.children?.notable} />
        </div>
      )}
      {call.view && (
        <Suspense>
          <AppView call={call} />
        </Suspense>
      )}
    </div>
  );
}
