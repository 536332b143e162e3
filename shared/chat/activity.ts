// What Activity shows of a call, and the words for it, which the screen and the CSV share.
import { MODE_WORDS } from '../settings/settings';
import { capitalised } from '../text/format';
import type { Stranger } from './addresses';
import type { Asked, Call } from './calls';

export interface ActivityFilter {
  changesOnly: boolean;
  /** From this time, and up to but not at `until`. */
  since?: number;
  until?: number;
  server?: string;
  project?: string;
  words?: string;
}

/** A place in the list, which runs from the latest call to the earliest. */
export interface ActivityCursor {
  at: number;
  callId: string;
}

export interface ActivityRow
  extends
    ActivityCursor,
    Pick<
      Call,
      'chatId' | 'entryId' | 'origin' | 'parent' | 'server' | 'tool' | 'title' | 'state' | 'approver'
    > {
  /** Its arguments, in a line. */
  gist: string;
  asked: Asked[];
  strangers: Stranger[];
  /** Trefoil saw it change files. */
  hasChanges: boolean;
  /** How many of those changes the person has taken back. */
  undone?: 'all' | 'some';
  /** Absent for a call from the Servers screen. */
  chat?: { title: string; inOtherBranch: boolean };
}

export interface ActivityPage {
  rows: ActivityRow[];
  hasOlder: boolean;
  /** Every server that has a call on record, whatever the filter. */
  servers: string[];
}

export const ENDING_WORDS: Record<Call['state'], string> = {
  queued: 'Waiting',
  asking: 'Waiting for you',
  running: 'Running',
  done: 'Finished',
  failed: 'Failed',
  denied: 'Denied',
  cancelled: 'Cancelled, outcome unknown',
  'never-ran': 'Never ran',
  unknown: 'Outcome unknown',
};

export const UNDONE_WORDS = { all: 'Undone', some: 'Partly undone' };

/** Who allowed or denied it, to follow "by". Empty if nobody did. */
export function deciderOf({ approver }: Pick<Call, 'approver'>): string {
  switch (approver?.by) {
    case 'person':
      return 'you';
    case 'chat':
      return 'you, for this chat';
    case 'view':
      return 'you, for the view';
    case 'script':
      return 'you, for the script';
    case 'rule':
      return `your rule ${approver.rule}`;
    case 'mode':
      return `the mode “${MODE_WORDS[approver.mode].label}”`;
    case 'built-in':
      return 'Trefoil';
    default:
      return '';
  }
}

export function describeAsked({ kind, outcome, host = 'a page', byHook }: Asked): string {
  const accepted = { form: 'answered', page: byHook ? 'accepted' : 'opened', sampling: 'allowed' }[kind];
  const what = { form: 'a form', page: host, sampling: 'a request to the model' }[kind];
  return `${byHook ? 'a hook' : 'you'} ${outcome === 'answered' ? accepted : outcome} ${what}`;
}

/** Such as "You answered a form, and you opened pay.example". */
export function describeAllAsked(asked: Asked[]): string {
  return capitalised([...new Set(asked.map(describeAsked))].join(', and '));
}

export function describeStranger({ text, source }: Stranger): string {
  return `You didn’t give ${text}. It ${source ? `first appears in ${source.name}` : 'appears nowhere earlier in the chat'}.`;
}

export function placeOf({ chat }: ActivityRow): string {
  if (!chat) return 'Servers screen';
  return `${chat.title || 'New chat'}${chat.inOtherBranch ? ', another branch' : ''}`;
}

export function callerOf({ origin, parent }: ActivityRow): string {
  if (origin === 'view') return 'a view';
  if (parent !== undefined) return 'a script';
  return origin === 'person' ? 'you' : 'the model';
}
