import { constants } from 'node:fs';
import { open, stat } from 'node:fs/promises';
import { isUtf8 } from 'node:buffer';
import { basename } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';
import { messageOf } from '#shared/base/failure';
import { formatBytes } from '#shared/text/format';
import { asObject, asString, isObject, sameJson, tryParseJson } from '#shared/json/json';
import { LIMITS } from '#shared/base/limits';
import type { Approval, FileOnDisk, FileState, Question } from '#shared/chat/questions';
import type { Questions } from '../../../questions/queue';
import type { Servers } from '../../../servers/servers';
import { foldersOf } from '../../changes/folders';
import { placesNamedIn } from '../../changes/places';
import { isPathName, wordsOf } from './named-paths';
import { placesOf, spelledOut } from './paths';

const READ_MS = 3_000;
const CONTENT_NAME = /^((file|new) )?(contents?|text|data|body)$/;
/** In the name of a tool, an argument or a mode, these say that the text is not the whole file as it will be. */
const NOT_WHOLE =
  /\b(append|prepend|insert|patch|search|find|old|lines?|offset|position|range|base64|hex|upload|send|comment)\b/;

const notCompared = (why: string): FileState => ({ state: 'not compared', why });

/** The one file that a call would change. If it has the shape of writing all of that file, also the text's argument. */
function fileWritten({
  tool,
  labels,
  arguments: args,
}: Approval): { path: string; argument?: string } | undefined {
  const texts = Object.entries(args).filter(
    (entry): entry is [string, string] => typeof entry[1] === 'string',
  );
  const contents = texts.filter(([name]) => CONTENT_NAME.test(wordsOf(name)));
  // A name such as "to" or "source" is a file's only when it holds an absolute path.
  const paths = texts.filter(
    ([name, text]) => isPathName(name) && (/path|file/i.test(name) || placesOf(text)),
  );
  const hints = Object.entries(args).flatMap(([name, value]) => {
    if (value === false || value === null) return [];
    return typeof value === 'string' && /^(mode|command|operation|action|encoding)$/.test(name)
      ? [value]
      : [name];
  });
  const isWhole = contents.length === 1 && ![tool, ...hints].some((hint) => NOT_WHOLE.test(wordsOf(hint)));
  const [content] = contents;
  const [path] = paths;
  if (labels.readOnly || !path || paths.length > 1) return undefined;
  return { path: path[1], argument: isWhole ? content?.[0] : undefined };
}

async function read(path: string): Promise<FileState> {
  const stats = await stat(path);
  if (stats.isDirectory()) return notCompared('This path is a folder, not a file.');
  if (!stats.isFile()) return notCompared('This path is a device, a pipe or a socket, not an ordinary file.');
  const tooLarge = notCompared(
    `This file exists, and is too large to compare (${formatBytes(stats.size)}).${stats.size > LIMITS.undoFileBytes ? ' Writing over it cannot be undone.' : ''}`,
  );
  if (stats.size > LIMITS.comparedFileBytes) return tooLarge;
  // It may have become a pipe, or grown, since it was looked at.
  const file = await open(path, constants.O_RDONLY | constants.O_NONBLOCK);
  const bytes = await buffer(file.createReadStream({ end: LIMITS.comparedFileBytes }));
  if (bytes.length > LIMITS.comparedFileBytes) return tooLarge;
  if (bytes.includes(0) || !isUtf8(bytes))
    return notCompared(`This file exists, and is binary or not UTF-8 text (${formatBytes(bytes.length)}).`);
  return { state: 'text', text: bytes.toString() };
}

function stateOf(path: string): Promise<FileState> {
  return Promise.race([
    read(path).catch((error: unknown): FileState =>
      asObject(error).code === 'ENOENT'
        ? { state: 'new' }
        : notCompared(`What is at this path cannot be read (${messageOf(error)}).`),
    ),
    delay(READ_MS, notCompared('The disk did not say in time what is at this path.'), { ref: false }),
  ]);
}

/** What a waiting call would overwrite, with its arguments as the person has edited them. */
async function look(questions: Questions, servers: Servers, id: string): Promise<FileOnDisk | null> {
  const question = questions.list.find((waiting) => waiting.id === id);
  const config = question && servers.find(question.server)?.config;
  if (question?.body.kind !== 'approval' || config?.launch.kind !== 'local') return null;
  const edited = question.draft?.edit ? tryParseJson(asString(question.draft.arguments) ?? '') : undefined;
  const write = fileWritten({ ...question.body, ...(isObject(edited) && { arguments: edited }) });
  if (!write) return null;
  const { argument, path } = write;
  const inFolders = (await placesNamedIn({ path }, foldersOf(config))).filter(
    (one) => basename(one) === basename(path),
  );
  // A relative path is settled only if the server's folders give it one meaning.
  const [place, other] = placesOf(path) ?? (inFolders.length === 1 ? inFolders : []);
  if (place === undefined)
    return {
      argument,
      ...notCompared('Trefoil cannot tell where this path leads, so a file may be there already.'),
    };
  if (other !== undefined) return { argument, ...notCompared(`This path could mean ${place} or ${other}.`) };
  return { argument, leadsTo: place === spelledOut(path) ? undefined : place, ...(await stateOf(place)) };
}

const lastShown = new WeakMap<Question, FileOnDisk | null>();

export async function fileOnDisk(
  questions: Questions,
  servers: Servers,
  id: string,
): Promise<FileOnDisk | null> {
  const file = await look(questions, servers, id);
  const question = questions.list.find((waiting) => waiting.id === id);
  if (question) lastShown.set(question, file);
  return file;
}

/** Whether a call would now overwrite something else than the person was shown. */
export async function hasChangedSinceShown(
  questions: Questions,
  servers: Servers,
  id: string,
): Promise<boolean> {
  const question = questions.list.find((waiting) => waiting.id === id);
  const shown = question && lastShown.get(question);
  return shown?.argument !== undefined && !sameJson(shown, await look(questions, servers, id));
}
