import type { Call } from '#shared/chat/calls';
import type { Attachment } from '#shared/content/content';
import { isBlank } from '#shared/text/format';
import { asArray, asObject, asString, type JsonObject } from '#shared/json/json';
import { type BlobSink, textPart, toBlocks } from '../../../content/long-text';
import { buildAttachment } from '../../../context/attachment';
import type { EntryBody } from '../../../store/entries/entry';

/** What the messages of one chat share. */
export interface Converting {
  chatId: string;
  blobs: BlobSink;
  /** By the id of their call. One may be in a later message than its call. */
  results: Map<unknown, JsonObject>;
  skip: (what: string, reason: string) => void;
}

/** An entry that has no id yet. */
export interface Made {
  body: EntryBody;
  calls?: Omit<Call, 'id' | 'chatId' | 'entryId'>[];
}

/** Blocks that claude.ai wrote for itself, and that nobody saw. */
const BOOKKEEPING = new Set<unknown>(['token_budget', 'injected_prompt_block', 'flag', 'tool_result']);
const NO_CONTENT = '[This file was attached on claude.ai. The export does not hold its content.]';

/** The oldest exports have only `text`. In later ones that is a poorer copy of `content`. */
export function blocksOf(message: JsonObject): JsonObject[] {
  const blocks = asArray(message.content).map(asObject);
  const hasContent = blocks.some(({ type, text }) => type !== 'text' || !isBlank(asString(text) ?? ''));
  return hasContent ? blocks : [{ type: 'text', text: asString(message.content) || message.text }];
}

/** The words of a block that is not a call or thinking, such as text or a voice note. */
export function wordsOf(block: JsonObject, { skip }: Converting): string {
  if (BOOKKEEPING.has(block.type)) return '';
  const words = asString(block.text);
  if (words === undefined && block.type !== 'text')
    skip(`A block of the kind “${asString(block.type) ?? 'unknown'}”`, 'It holds no text.');
  return words ?? '';
}

async function attachmentOf(
  name: string,
  content: string,
  { chatId, blobs, skip }: Converting,
): Promise<Attachment> {
  if (isBlank(content)) skip(name, 'The export has only this file’s name.');
  const text = isBlank(content) ? NO_CONTENT : content.toWellFormed();
  const piece = { part: await textPart(blobs, chatId, text, { name }), forClaude: [text] };
  return buildAttachment(
    { toBlocks: (owner, contents) => toBlocks(blobs, owner, contents) },
    { chatId },
    { name, source: { kind: 'upload', blob: await blobs.put(chatId, text) }, pieces: [piece] },
  );
}

export async function userEntry(message: JsonObject, converting: Converting): Promise<Made[]> {
  const text = blocksOf(message)
    .map((block) => wordsOf(block, converting))
    .filter((words) => !isBlank(words))
    .join('\n\n');
  const nameOf = (file: unknown): string => asString(asObject(file).file_name) ?? '';
  const attachments: Attachment[] = [];
  for (const file of asArray(message.attachments)) {
    const content = asString(asObject(file).extracted_content) ?? '';
    attachments.push(await attachmentOf(nameOf(file) || 'Pasted text', content, converting));
  }
  // These lists repeat each other, and the attachments.
  const others = new Set([...asArray(message.files), ...asArray(message.files_v2)].map(nameOf));
  for (const file of asArray(message.attachments)) others.delete(nameOf(file));
  for (const name of others) attachments.push(await attachmentOf(name || 'File', '', converting));
  return text === '' && attachments.length === 0 ? [] : [{ body: { kind: 'user', text, attachments } }];
}
