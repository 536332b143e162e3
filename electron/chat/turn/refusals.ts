import { asArray, asObject } from '#shared/json/json';
import type { ApiError } from '../../model/api/api-error';
import { type Lesson, lessonFrom, sizeLesson } from '../../model/lessons';
import type { Models } from '../../model/models';
import type { ModelTraits } from '../../model/traits';
import type { ApiTool } from '../../store/entries/entry';
import { isWebCall } from '../../store/entries/web-blocks';
import { type Chat, notice } from '../chat';
import type { Briefing } from '../request/briefing';
import type { BuiltRequest } from '../request/build';
import { isThinking } from '../request/message-list';
import { bytesOf, leaveOutMedia } from './left-out';

interface Attempt extends BuiltRequest {
  chat: Chat;
  briefing: Briefing;
  models: Models;
  /** The one that was asked. The person may have chosen another since. */
  model: ModelTraits;
}

interface Rejection extends Attempt {
  detail: string;
  paths: string[];
}

const MEDIUM = String.raw`\b(image|pdf|document)\b`;
/** Words that blame a file, and do not merely mention one. */
const BLAMES_MEDIA = new RegExp(
  String.raw`(could not|cannot|unable to|failed to) (process|decode|read|parse|load).{0,20}${MEDIUM}|\b(invalid|unsupported|corrupt\w*|bad) (\w+ )?${MEDIUM}|${MEDIUM}[^.]{0,40}(not valid|invalid|corrupt|too large|exceed|encrypted|password|could not|does not match)`,
  'i',
);

function refusedMedia({ chat, media, paths, detail }: Rejection): boolean {
  // The API may put a block's type between the steps of a path.
  const numbers = (path: string): string => `${path.match(/(?<=\.)\d+/g)?.join('.') ?? ''}.`;
  const places = paths.filter((path) => path.startsWith('messages.')).map(numbers);
  let named = media.filter(({ path }) => places.some((place) => place.startsWith(numbers(path))));
  if (named.length === 0 && BLAMES_MEDIA.test(detail)) {
    const ofKind = media.filter(({ block }) =>
      block.type === 'pdf' ? /\b(pdf|document)\b/i.test(detail) : /\bimage\b/i.test(detail),
    );
    const near = ofKind.filter(({ path }) => places.some((place) => numbers(path).startsWith(place)));
    // With nothing named, the newest is the likeliest: the others have been accepted before.
    named = (near.length > 0 ? near : ofKind).slice(-1);
  }
  if (named.length > 0) leaveOutMedia(chat, named, `The API refused it: ${detail}`);
  return named.length > 0;
}

function toolAt({ request }: Rejection, path: string): unknown {
  const [list, index, , position] = path.split('.');
  if (list === 'tools') return request.tools?.[Number(index)];
  return asObject(asObject(asArray(request.messages[Number(index)]?.content)[Number(position)]).tool)
    .definition;
}

function refusedTool(rejection: Rejection): boolean {
  const { chat, briefing, paths, detail, request } = rejection;
  const [path = ''] = paths;
  const aboutDefinition = path.startsWith('tools.') || /input_schema|\.definition\./.test(detail);
  const offered = briefing.toolbox.offeredIn(chat.id);
  const named = aboutDefinition ? (toolAt(rejection, path) as ApiTool | undefined)?.name : undefined;
  const words = new Set(/schema/i.test(detail) ? detail.split(/[^\w-]+/) : []);
  const tool = offered.find(({ alias }) => alias === named) ?? offered.find(({ alias }) => words.has(alias));
  if (!tool) return false;
  briefing.toolbox.refuse(tool.api, detail);
  chat.append(
    notice(`The tool ${tool.definition.name} of ${tool.server} can’t be used. The API refused it: ${detail}`),
  );
  // A definition that has only just been appended can be taken back without altering anything before it.
  if (!path.startsWith(`messages.${request.messages.length - 1}.`)) briefing.rebuild(chat);
  return true;
}

function refusedThinking({ chat, request, detail }: Rejection): boolean {
  const sentThinking = request.messages.some(
    ({ content }) => Array.isArray(content) && content.some(isThinking),
  );
  if (!sentThinking || !/signature|thinking/i.test(detail)) return false;
  chat.append({ kind: 'refusal', what: 'thinking' });
  return true;
}

/** Results are encrypted for the account that asked for them, so another key may be unable to read them. */
function refusedWebResults({ chat, request, detail }: Rejection): boolean {
  const sentAny = request.messages.some(
    ({ content }) =>
      Array.isArray(content) &&
      content.some((block) => isWebCall(block) || (block.type === 'text' && block.citations)),
  );
  if (!sentAny || !/encrypted_|citation|server_tool_use|srvtoolu_|web_(search|fetch)/i.test(detail))
    return false;
  chat.append({ kind: 'refusal', what: 'web' });
  return true;
}

/** Endpoints word this refusal in many ways, so it is the last thing tried for any request that had tool changes. */
function refusedToolChanges({ chat, request }: Rejection): boolean {
  if (!request.betas) return false;
  chat.append({ kind: 'refusal', what: 'tool-changes', model: request.model });
  return true;
}

/** Remembers the lesson for this model at this address, and says so once. */
function learn({ chat, models, model, detail }: Rejection, lesson: Lesson | undefined): boolean {
  if (!lesson || !models.learn(model, lesson.facts)) return false;
  if (lesson.consequence)
    chat.append(notice(`${model.name} ${lesson.consequence}. The endpoint said: ${detail}`));
  return true;
}

/** Where no limit can be learned, the older half of the media goes, until the rest fits. */
function refusedSize(rejection: Rejection, error: ApiError): boolean {
  const { chat, media, detail } = rejection;
  if (media.length === 0) return false;
  if (!learn(rejection, sizeLesson(error, bytesOf(rejection))))
    leaveOutMedia(chat, media.slice(0, Math.ceil(media.length / 2)), `The request was too large: ${detail}`);
  return true;
}

/** Records what the API refused, so that the next request leaves it out. False if there is nothing to leave out. */
export function workRoundRefusal(attempt: Attempt, error: ApiError): boolean {
  const { status, detail, paths } = error.facts;
  const rejection: Rejection = { ...attempt, detail, paths };
  if (error.isTooLarge) return refusedSize(rejection, error);
  const sent = { request: attempt.request, media: new Set(attempt.media.map(({ block }) => block.type)) };
  if (learn(rejection, lessonFrom(error, sent, attempt.model))) return true;
  if (status !== 400 && status !== 422) return false;
  return [refusedTool, refusedWebResults, refusedMedia, refusedThinking, refusedToolChanges].some((remedy) =>
    remedy(rejection),
  );
}
