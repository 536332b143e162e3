import { RUN_TOOL } from '#shared/scripts/script';
import { type Call, isOpen, type Outcome, ranWithStrangers, wasRefused } from '#shared/chat/calls';
import type { Segment } from '#shared/chat/chat';
import { isBlank } from '#shared/text/format';
import { LIMITS } from '#shared/base/limits';
import type { WebTool } from '#shared/chat/web';
import { isStreaming, type Row } from '../transcript/rows';
import { isRead } from './summary';

/** Finished calls and thinking that follow one another, in one reply or across several. Or else calls that wait together. */
export interface Run {
  /** The keys of its steps. A step is a call, a use of the web, or a stretch of thinking. */
  steps: string[];
  callIds: string[];
  webUses: WebTool[];
  open: boolean;
}

/** What the person has done to steps. It is kept by step, because runs grow and join as calls finish. */
export interface Choices {
  /** A run is open if any of its steps is here. */
  unfolded: ReadonlySet<string>;
  /** Steps that the person was using, which a closed run leaves in sight. */
  kept: ReadonlySet<string>;
}

/** Where one segment of a reply is shown. */
export interface Place {
  key: string;
  shown: 'alone' | 'in-run' | 'not';
  /** Thinking that leads up to a call which is waiting or running. Models say there what they want the person to know. */
  leadsToCall?: true;
  /** The run that starts here. */
  starts?: Run;
}

export function isLarge({ fullTokens, overflow }: Outcome): boolean {
  return fullTokens > LIMITS.outputWarningTokens || overflow !== undefined;
}

function canFold(call?: Call): boolean {
  // A read that failed has done no harm, and the line counts it.
  const hasEnded = call?.state === 'done' || (call?.state === 'failed' && isRead(call));
  if (!hasEnded || call.origin !== 'model' || call.view || !call.outcome) return false;
  if (ranWithStrangers(call) || wasRefused(call)) return false;
  const { parts, warnings, file, note, skill, recalled } = call.outcome;
  // A script's own line already sums up its calls.
  if (file || note || skill || recalled?.length || call.tool === RUN_TOOL) return false;
  // A stored result that is damaged stays in sight, where its card says so.
  if (!Array.isArray(parts) || !Array.isArray(warnings)) return false;
  const isPlain = parts.every(({ kind, onlyShown }) => !onlyShown && (kind === 'text' || kind === 'data'));
  return isPlain && warnings.length === 0 && !isLarge(call.outcome);
}

function hasOpenCallAfter(segments: Segment[], index: number, calls: Record<string, Call>): boolean {
  for (const segment of segments.slice(index + 1)) {
    if (segment.type === 'thinking' || (segment.type === 'text' && !isBlank(segment.text))) return false;
    const call = segment.type === 'call' && calls[segment.id];
    if (call && isOpen(call)) return true;
  }
  return false;
}

/** The calls whose version of a file is followed by another before the person speaks again. */
function supersededIn(rows: Row[], calls: Record<string, Call>): Set<string> {
  const superseded = new Set<string>();
  const latest = new Map<string, string>();
  for (const { item } of rows) {
    if (item.kind !== 'reply') latest.clear();
    for (const segment of item.kind === 'reply' ? item.segments : []) {
      const name = segment.type === 'call' && calls[segment.id]?.outcome?.file?.name;
      if (!name) continue;
      superseded.add(latest.get(name) ?? '');
      latest.set(name, segment.id);
    }
  }
  return superseded;
}

/** For each row, the place of each of its segments. */
export function placesOf(rows: Row[], calls: Record<string, Call>, { unfolded, kept }: Choices): Place[][] {
  let gathered: Place[] = [];
  let callIds: string[] = [];
  let webUses: WebTool[] = [];
  let areWaiting = false;
  const superseded = supersededIn(rows, calls);
  const endRun = (): void => {
    const [first, second] = gathered;
    if (first && second && callIds.length + webUses.length > 0) {
      const steps = gathered.map(({ key }) => key);
      const open = steps.some((key) => unfolded.has(key));
      first.starts = { steps, callIds, webUses, open };
      for (const place of gathered) place.shown = open ? 'in-run' : kept.has(place.key) ? 'alone' : 'not';
    }
    gathered = [];
    callIds = [];
    webUses = [];
  };

  const places = rows.map(({ key, item, forks }) => {
    if (forks || item.kind !== 'reply') endRun();
    if (item.kind !== 'reply') return [];
    return item.segments.map((segment, index) => {
      const place: Place = { key: segment.type === 'call' ? segment.id : `${key}/${index}`, shown: 'alone' };
      const isGrowing = isStreaming(item) && index === item.segments.length - 1;
      // The approval lists them all, and a row for each would push what Claude said out of sight.
      const isWaiting = segment.type === 'call' && calls[segment.id]?.state === 'asking';
      if (isWaiting !== areWaiting) endRun();
      areWaiting = isWaiting;
      if (segment.type === 'text' && isBlank(segment.text)) place.shown = 'not';
      else if (superseded.has(place.key) && !kept.has(place.key)) place.shown = 'not';
      else if (segment.type === 'thinking' && hasOpenCallAfter(item.segments, index, calls)) {
        place.leadsToCall = true;
        endRun();
      } else if (segment.type === 'thinking' && !isGrowing) gathered.push(place);
      else if (segment.type === 'call' && (isWaiting || canFold(calls[segment.id]))) {
        gathered.push(place);
        callIds.push(segment.id);
      } else if (segment.type === 'web' && segment.state === 'done') {
        gathered.push(place);
        webUses.push(segment.tool);
      } else endRun();
      return place;
    });
  });
  endRun();
  return places;
}
