import { Problem } from '#shared/base/failure';
import { formatBytes, isBlank } from '#shared/text/format';
import { asArray, asObject, asString, type JsonObject, tryParseJson } from '#shared/json/json';
import { LIMITS } from '#shared/base/limits';
import type { Pin } from '#shared/chat/projects';
import { jsonItems } from '../reading/json-items';
import type { Member, Source } from '../reading/source';
import { ARCHIVE, derivedId, type ImportRecord, skipped } from '../records';
import { conversationRecords, projectIdOf } from './conversation';

const CHATS = /(^|\/)conversations([^/]*|\/[^/]+)\.jsonl?$/i;
const PROJECTS = /(^|\/)projects([^/]*|\/[^/]+)\.jsonl?$/i;
/** The export holds only the text that was read from such a document. */
const NOT_TEXT = /\.(pdf|docx?|xlsx?|pptx?|od[tsp]|rtf|epub|png|jpe?g|gif|webp)$/i;

export const isClaudeData = ({ name }: Member): boolean => CHATS.test(name) || PROJECTS.test(name);

function fileNameOf(document: JsonObject): string {
  const name = (asString(document.filename) ?? asString(document.file_name) ?? '')
    .replace(/[/\\<>:"|?*\p{C}]/gu, '_')
    .replace(/^[. ]+|[. ]+$/g, '');
  // Sixty characters fit a file system's 255 bytes in any script.
  const short = Array.from(name).slice(-60).join('') || 'Document';
  return NOT_TEXT.test(short) ? `${short}.txt` : short;
}

function* projectRecords(project: JsonObject): Generator<ImportRecord> {
  const name = asString(project.name)?.trim() || 'Untitled project';
  if (project.is_starter_project === true) {
    yield skipped(name, 'It is claude.ai’s own example project.');
    return;
  }
  const id = projectIdOf(asString(project.uuid) ?? name);
  const pinned: Pin[] = [];
  for (const document of asArray(project.docs).map(asObject)) {
    const [file, content] = [fileNameOf(document), asString(document.content) ?? ''];
    if (isBlank(content)) {
      yield skipped(`${file} in “${name}”`, 'The export has only this file’s name.');
      continue;
    }
    // Each has a folder of its own, since two may have one name.
    const path = `${derivedId(asString(document.uuid) ?? content).slice(0, 8)}/${file}`;
    pinned.push({ kind: 'file', path });
    yield { type: 'project-file', project: id, path, bytes: Buffer.from(content) };
  }
  yield {
    type: 'project',
    id,
    setup: { name, instructions: asString(project.prompt_template) ?? '', pinned },
  };
}

/** Says what a file is that people are likely to take for the export. */
function mistakenFor(item: JsonObject): string | undefined {
  if ('mapping' in item)
    return 'is an export from ChatGPT. Trefoil reads those from claude.ai, and its own archives.';
  if ('data_files' in item)
    return 'only lists the downloads of your export. Download the zip files that it links to, and choose those.';
  if (item.format === 'trefoil-chat')
    return 'is a copy of one chat, for other programs to read. To move chats, use Export everything.';
  if (item.format === ARCHIVE.format || item.type === 'chat' || item.type === 'project')
    return 'is part of a Trefoil archive. Choose the whole zip file.';
  return undefined;
}

async function* itemRecords(
  item: JsonObject,
  file: string,
  place: string,
): AsyncGenerator<ImportRecord, boolean> {
  if (Array.isArray(item.chat_messages)) yield* conversationRecords(item);
  else if ('docs' in item || 'prompt_template' in item) yield* projectRecords(item);
  else if (Array.isArray(item.conversations)) {
    for (const inner of item.conversations) yield* itemRecords(asObject(inner), file, place);
  } else {
    const mistake = mistakenFor(item);
    if (mistake) throw new Problem(`${file} ${mistake}`);
    yield skipped(asString(item.name) || place, 'It is neither a chat with messages nor a project.');
    return false;
  }
  return true;
}

/** Reads the files of a claude.ai export, which may be spread over several zips. */
export async function* claudeRecords(sources: Source[]): AsyncGenerator<ImportRecord> {
  const wanted: Member[] = [];
  for (const { isZip, members } of sources)
    for (const member of members)
      if (!isZip || isClaudeData(member)) wanted.push(member);
      else yield skipped(member.name, 'Only chats and projects are imported.');
  // Projects go first, so that their chats find them.
  wanted.sort((a, b) => Number(PROJECTS.test(b.name)) - Number(PROJECTS.test(a.name)));
  let hasFound = false;
  for (const { name, read } of wanted) {
    let position = 0;
    for await (const json of jsonItems(name, read(), LIMITS.importItemBytes)) {
      const place = `Item ${++position} of ${name}`;
      const item = json && tryParseJson(json);
      if (!json) yield skipped(place, `It is larger than ${formatBytes(LIMITS.importItemBytes)}.`);
      else if (!item) yield skipped(place, 'It is not valid JSON.');
      else if (yield* itemRecords(asObject(item), name, place)) hasFound = true;
    }
  }
  if (!hasFound)
    throw new Problem(
      `No chats or projects from claude.ai were found in ${sources.map(({ name }) => name).join(', ')}.`,
    );
}
