import type { z } from 'zod';
import type { Note } from './chat/memory';
import type { Request } from './requests/define';
import type { Transfer } from './chat/archive';
import type { Call } from './chat/calls';
import type {
  Activity,
  ChatSnapshot,
  ChatSummary,
  ContextCost,
  Item,
  OpenChat,
  Prose,
  Segment,
} from './chat/chat';
import type { Failure } from './base/failure';
import type { Project } from './chat/projects';
import type { ProviderState } from './model/providers';
import type { ProxyQuestion } from './network/proxy';
import type { Question } from './chat/questions';
import type { Proposal, ServersState } from './servers/servers';
import type { SettingsState } from './settings/settings';
import type { PricedUse } from './model/spending';
import type { requests } from './requests';

/** Main's state, as the renderer mirrors it. Each key is sent whole when it changes. */
export interface AppState {
  welcome: boolean;
  sidebarFolded: boolean;
  providers: ProviderState[];
  settings: SettingsState;
  servers: ServersState;
  chats: ChatSummary[];
  projects: Project[];
  notes: Note[];
  /** Rises whenever a skill on the disk has changed. */
  skillsRevision: number;
  /** Rises whenever a project's index of documents has made progress. */
  indexRevision: number;
  transfer: Transfer | null;
  /** The last change to a chat or a project, while it can be undone. */
  undoable: string | null;
  activities: Record<string, Activity>;
  /** Rises soon after any call is saved, in any chat, so that Activity knows to read again. */
  callsRevision: number;
  questions: Question[];
  proxyQuestion: ProxyQuestion | null;
  chat: OpenChat;
  /** Absent until the window has been painted. */
  cost: ContextCost | undefined;
  /** The open chat's. */
  spending: PricedUse[];
}

export type MenuCommand =
  'new' | 'search' | 'find' | 'settings' | 'servers' | 'context' | 'sidebar' | 'export' | 'help';

/** Everything that main tells the renderer. Chat events concern the open chat only. */
export interface Events {
  state: Partial<AppState>;
  'chat.opened': ChatSnapshot;
  'chat.item': Item;
  'chat.call': Call;
  /** A call made from the Servers screen. */
  'servers.call': Call;
  /** Text to append to one block of the reply that is streaming. */
  'chat.delta': Prose & { index: number };
  'chat.streaming': Segment[];
  'chat.streamEnded': null;
  /** A message that could not be sent, for the composer to take back. */
  'draft.restored': string;
  /** Something went wrong that could not be noted in its chat. */
  failure: Failure;
  command: MenuCommand;
  /** The system asked Trefoil to open a bundle. */
  'bundle.opened': Proposal | { refusal: string };
}

export type RequestName = keyof typeof requests;
export type Input<Name extends RequestName> = z.infer<(typeof requests)[Name]['input']>;
export type Result<Name extends RequestName> =
  (typeof requests)[Name] extends Request<z.ZodType, infer Value> ? Value : never;
export type Response<Value> = { ok: true; value: Value } | { ok: false; failure: Failure };

export type Handlers = {
  [Name in RequestName]: (input: Input<Name>) => Result<Name> | Promise<Result<Name>>;
};
/** The handlers whose names start with one of `Area`. */
export type HandlersOf<Area extends string> = Pick<Handlers, Extract<RequestName, `${Area}.${string}`>>;
export type Event = { [Name in keyof Events]: { name: Name; payload: Events[Name] } }[keyof Events];

export interface Bridge {
  request<Name extends RequestName>(name: Name, input: Input<Name>): Promise<Response<Result<Name>>>;
  /** From now on, main's events reach the window as `EVENT_CHANNEL` events, those that came earlier first. */
  startEvents(): void;
}
