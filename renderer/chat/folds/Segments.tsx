import { Fragment, type ReactNode } from 'react';
import type { Segment } from '#shared/chat/chat';
import type { WebStep } from '#shared/chat/web';
import { Markdown } from '../../display/markdown/Markdown';
import { Contained } from '../../ui/Boundary';
import { classes } from '../../ui/classes';
import { Chevron } from '../../ui/Fold';
import { WebStepRow } from '../web/WebStepRow';
import { CallCard } from '../calls/CallCard';
import { keepInSight, setStepOpen, useChoices } from './choices';
import { RunLine } from './RunLine';
import type { Place } from './runs';

function Thinking({ place: { key: stepKey, leadsToCall }, text }: { place: Place; text: string }): ReactNode {
  const open = useChoices(({ opened }) => opened[stepKey] ?? leadsToCall ?? false);
  return (
    <>
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setStepOpen(stepKey, !open)}
        className="text-muted hover:text-ink flex h-7 items-center gap-1.5 rounded"
      >
        <Chevron open={open} />
        Thinking
      </button>
      {open && (
        <div className="text-muted my-1 ml-1.5 border-l-2 pl-3">
          <Markdown text={text} />
        </div>
      )}
    </>
  );
}

function Web({ stepKey, step }: { stepKey: string; step: WebStep }): ReactNode {
  const open = useChoices(({ opened }) => opened[stepKey] ?? false);
  return <WebStepRow step={step} open={open} onToggle={(now) => setStepOpen(stepKey, now)} />;
}

function Placed({ segment, place }: { segment: Segment; place: Place }): ReactNode {
  const { key, shown } = place;
  if (segment.type === 'text') return <Markdown text={segment.text} citations={segment.citations} />;
  return (
    <div onFocus={() => keepInSight(key)} className={classes('-my-1', shown === 'in-run' && 'ml-5')}>
      {segment.type === 'call' ? (
        <Contained what="This tool call">
          <CallCard id={segment.id} />
        </Contained>
      ) : segment.type === 'web' ? (
        <Web stepKey={key} step={segment} />
      ) : (
        <Thinking place={place} text={segment.text} />
      )}
    </div>
  );
}

/** A step stays in its own reply whatever run it joins, so it keeps its elements, its focus and any selection. */
export function Segments({ segments, places }: { segments: Segment[]; places: Place[] }): ReactNode {
  return places.map((place, index) => {
    const segment = segments[index];
    return (
      <Fragment key={place.key}>
        {place.starts && <RunLine run={place.starts} />}
        {segment && place.shown !== 'not' && (
          <div data-segment={index} className="contents">
            <Placed segment={segment} place={place} />
          </div>
        )}
      </Fragment>
    );
  });
}
