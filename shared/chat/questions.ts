import { z } from 'zod';
import type { DiffLine } from '../content/content';
import type { Field, FormDraft } from '../forms/form';
import type { JsonObject } from '../json/json';
import type { ToolLabels } from '../servers/servers';
import type { Stranger } from './addresses';
import type { Call } from './calls';

/** Something narrower than a whole tool or server, which can be allowed for the chat or always. */
export interface OfferSummary {
  id: string;
  label: string;
  /** Exactly what it would allow. */
  covers: string;
  isForChatOnly?: true;
}

export interface Approval {
  kind: 'approval';
  origin: Call['origin'];
  tool: string;
  title?: string;
  description?: string;
  labels: ToolLabels;
  inputSchema: JsonObject;
  arguments: JsonObject;
  /** It is one of Trefoil's own tools, so its labels are no server's claim. */
  isBuiltIn?: boolean;
  /** A script makes the call, so its tool can be allowed for the rest of that script. */
  isFromScript?: true;
  /** Why there is no lasting choice, when there is none. */
  asksEveryTime?: string;
  /** What differs from when the person last allowed or trusted this. */
  changes?: DiffLine[];
  strangers: Stranger[];
  offers: OfferSummary[];
  /** Which waiting calls it may be answered together with: those of its tool, or also any that are labelled safe. */
  sharesWith?: 'same-tool' | 'safe-tools';
}

/** What is on disk where a waiting call would write. It is for the person only. */
export type FileOnDisk = {
  /** The argument that holds the new text, if that is the whole file. */
  argument?: string;
  /** Where the path really leads, if that is somewhere else. */
  leadsTo?: string;
} & FileState;

export type FileState =
  { state: 'new' } | { state: 'text'; text: string } | { state: 'not compared'; why: string };

export interface FormRequest {
  kind: 'form';
  message: string;
  fields: Field[];
}

export interface BrowserStep {
  kind: 'url';
  message: string;
  url: string;
  opened: boolean;
}

export interface SamplingRequest {
  kind: 'sampling';
  model: string;
  speaker: string;
  maxTokens: number;
  system: string;
  /** The text that the server marked as for the person, which the model does not get. */
  onlyShown?: string;
  messages: { role: 'user' | 'assistant'; text: string; images: number }[];
}

export interface SamplingReview {
  kind: 'sampling-reply';
  speaker: string;
  text: string;
}

/** Whether a server's skill may be loaded. */
export interface SkillApproval {
  kind: 'skill';
  key: string;
  name: string;
  description: string;
  limits: string[];
  /** What differs from when the person last allowed it. */
  changes: string[];
}

export type QuestionBody =
  Approval | SkillApproval | FormRequest | BrowserStep | SamplingRequest | SamplingReview;

export interface Question<Body extends QuestionBody = QuestionBody> {
  id: string;
  server: string;
  /** Absent when no single chat caused it; it then shows in any chat. */
  chatId?: string;
  /** The tool, prompt or resource that led to it. */
  during?: string;
  /** Why a hook did not answer it. */
  hookFailure?: string;
  /** The server has asked a lot lately, so the dialog offers to silence it. */
  frequent: boolean;
  /** What has been typed so far. It is held in memory only. */
  draft?: FormDraft;
  /** Why an answer can no longer be delivered. */
  expired?: string;
  body: Body;
}

export const formDraft = z.record(z.string(), z.union([z.string(), z.boolean(), z.array(z.int())]));

export const answer = z.discriminatedUnion('action', [
  z.object({
    action: z.literal('allow'),
    scope: z.enum(['once', 'always', 'chat', 'view', 'script']),
    /** Without one, `always` is for the tool, and `chat` for its whole server. */
    offer: z.string().optional(),
    note: z.string().max(20_000).optional(),
    arguments: z.record(z.string(), z.unknown()).optional(),
  }),
  z.object({
    action: z.literal('deny'),
    note: z.string().max(20_000),
    scope: z.literal('script').optional(),
  }),
  z.object({ action: z.literal('submit'), draft: formDraft }),
  z.object({ action: z.enum(['done', 'decline', 'cancel']) }),
]);
export type Answer = z.infer<typeof answer>;
