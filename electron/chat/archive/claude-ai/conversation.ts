import { stringifyJson } from '#shared/json/exact-json';
import { callId } from '#shared/chat/calls';
import { asArray, asObject, asString, isObject, type JsonObject } from '#shared/json/json';
import { sha256 } from '../../../base/hash';
import type { BlobSink } from '../../../content/long-text';
import { titleOf } from '../../titles';
import { derivedId, type ImportRecord, type RecordOf, skipped } from '../records';
import type { Artifacts } from './artifacts';
import { replyEntries } from './reply';
import { blocksOf, type Converting, type Made, userEntry } from './message';

/** The parent that claude.ai gives a first message. */
const ROOT = '00000000-0000-4000-8000-000000000000';
/** Some providers refuse a conversation that begins with a reply. */
const NO_BEGINNING: Made = {
  body: { kind: 'user', text: '[The export does not hold the first message.]', attachments: [] },
};

interface Message {
  key: string;
  parent: string;
  raw: JsonObject;
}

export const projectIdOf = (uuid: string): string => derivedId('claude.ai project', uuid);

function timeOf(value: unknown): number | undefined {
  // A time without a zone is in UTC, as all the others are.
  const time = Date.parse(asString(value)?.replace(/(:\d\d(\.\d+)?)(?<![+-]\d\d:\d\d)$/, '$1Z') ?? '');
  return Number.isNaN(time) ? undefined : time;
}

/** Older exports name no parents. There, and where a parent is missing, a message follows the one before it. */
function parentsFirst(raws: JsonObject[]): Message[] {
  const byKey = new Map(raws.map((raw, position) => [asString(raw.uuid) || `#${position}`, raw]));
  const waiting = new Map<string, Message[]>();
  const placed = new Map<string, Message>();
  const place = (first: Message): void => {
    const ready = [first];
    for (const message of ready) {
      if (placed.has(message.key)) continue;
      placed.set(message.key, message);
      for (const child of waiting.get(message.key) ?? []) ready.push(child);
    }
  };
  const namesParents = raws.some((raw) => asString(raw.parent_message_uuid));
  let previous = ROOT;
  for (const [key, raw] of byKey) {
    const named = namesParents && raw.parent_message_uuid === null ? ROOT : asString(raw.parent_message_uuid);
    const parent = named !== undefined && (named === ROOT || byKey.has(named)) ? named : previous;
    if (parent === ROOT || placed.has(parent)) place({ key, parent, raw });
    else if (!waiting.get(parent)?.push({ key, parent, raw })) waiting.set(parent, [{ key, parent, raw }]);
    previous = key;
  }
  // Any message that is still left is in a cycle of parents.
  for (const [key, raw] of byKey) place({ key, parent: ROOT, raw });
  return [...placed.values()];
}

/** One chat of a claude.ai export. */
export async function* conversationRecords(chat: JsonObject): AsyncGenerator<ImportRecord> {
  const messages = parentsFirst(asArray(chat.chat_messages).filter(isObject));
  const name = (asString(chat.name) ?? asString(chat.title) ?? '').trim();
  const chatId = derivedId(
    'claude.ai chat',
    asString(chat.uuid) || stringifyJson([name, chat.created_at, messages[0]?.raw]),
  );
  const extras: ImportRecord[] = [];
  const blobs: BlobSink = {
    put(owner, content) {
      const bytes = Buffer.from(content);
      extras.push({ type: 'blob', bytes });
      return Promise.resolve(`${owner}/${sha256(bytes)}`);
    },
  };
  const results = messages.flatMap(({ raw }) => blocksOf(raw).filter(({ type }) => type === 'tool_result'));
  const converting: Converting = {
    chatId,
    blobs,
    results: new Map(results.map((result) => [result.tool_use_id, result])),
    skip: (what, reason) => extras.push(skipped(`${what} in “${name || 'Untitled'}”`, reason)),
  };

  const entries: RecordOf<'entry'>[] = [];
  /** For each message, the entry that its children follow. An empty message makes no entry, so it maps to its parent's. */
  const ends = new Map<string, number | null>();
  const artifactsAfter = new Map<string, Artifacts>();
  let newest: { at: number; leaf: number | null } = { at: -Infinity, leaf: null };
  let at = timeOf(chat.created_at) ?? timeOf(chat.updated_at) ?? Date.now();
  for (const { key, parent, raw } of messages) {
    at = timeOf(raw.created_at) ?? at;
    let last = ends.get(parent) ?? null;
    const add = ({ body, calls = [] }: Made, part: number): void => {
      const id = entries.length + 1;
      const marked = { ...body, origin: `${key}/${part}` };
      const whole = calls.map((call, position) => ({
        ...call,
        id: callId(id, position),
        chatId,
        entryId: id,
      }));
      entries.push({ type: 'entry', id, parent: last, at, body: marked, calls: whole });
      last = id;
      // A child may have an earlier time than its parent, and the leaf must still be the child.
      if (at >= newest.at || entries.at(-1)?.parent === newest.leaf) newest = { at, leaf: id };
    };
    const isReply = (raw.sender ?? raw.role) === 'assistant';
    const before = artifactsAfter.get(parent) ?? new Map<never, never>();
    const { made, artifacts } = isReply
      ? await replyEntries(raw, key, converting, before)
      : { made: await userEntry(raw, converting), artifacts: before };
    artifactsAfter.set(key, artifacts);
    if (isReply && made.length > 0 && last === null) add(NO_BEGINNING, -1);
    if (made.length === 0) converting.skip('A message', 'The message is empty.');
    made.forEach(add);
    ends.set(key, last);
  }

  const first = entries[0]?.body;
  if (first?.kind !== 'user') {
    yield skipped(name || 'Untitled', 'The chat is empty.');
    return;
  }
  const project = asObject(chat.project);
  const projectUuid = asString(chat.project_uuid) ?? asString(project.uuid);
  const projectName = asString(project.name)?.trim();
  if (projectUuid && projectName)
    yield { type: 'project', id: projectIdOf(projectUuid), setup: { name: projectName } };
  yield {
    type: 'chat',
    id: chatId,
    title: name || titleOf(first),
    updatedAt: timeOf(chat.updated_at) ?? newest.at,
    pinned: chat.is_starred === true,
    leaf: ends.get(asString(chat.current_leaf_message_uuid) ?? '') ?? newest.leaf,
    options: { project: projectUuid && projectIdOf(projectUuid) },
  };
  yield* extras;
  yield* entries;
  yield { type: 'end', draft: '', chips: [], links: [], tables: [] };
}
