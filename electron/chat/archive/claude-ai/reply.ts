import type { Outcome } from '#shared/chat/calls';
import { isBlank } from '#shared/text/format';
import { asArray, asObject, asString, type JsonObject } from '#shared/json/json';
import { jsonText, withinSafeDepth } from '#shared/json/json-depth';
import { LIMITS } from '#shared/base/limits';
import { sha256 } from '../../../base/hash';
import { textPart, toBlocks } from '../../../content/long-text';
import { blockTokens, headWithin, textTokens } from '../../../content/tokens';
import type { AssistantMessage, ToolResults } from '../../../store/entries/entry';
import { derivedId } from '../records';
import { applyArtifactCalls, type Artifacts, withArtifacts } from './artifacts';
import { blocksOf, type Converting, type Made, wordsOf } from './message';

function resultText({ content }: JsonObject): string {
  if (typeof content === 'string') return content;
  const items = asArray(content).map((item) => {
    const { type, title, url, text } = asObject(item);
    if (type === 'image') return '[An image, which was not imported.]';
    return (
      [title, url, text].flatMap((value) => asString(value) ?? []).join('\n') ||
      (type === 'text' ? '' : jsonText(item))
    );
  });
  return items.join('\n\n');
}

async function outcomeOf(result: JsonObject | undefined, { chatId, blobs }: Converting): Promise<Outcome> {
  const given = result
    ? resultText(result).toWellFormed()
    : 'The export does not hold the result of this call.';
  const text = isBlank(given) ? '(no output)' : given;
  const head = headWithin(text, LIMITS.outputTokens);
  const blocks = await toBlocks(blobs, chatId, [head === text ? text : `${head}\n[The rest is left out.]`]);
  return {
    isError: !result || result.is_error === true,
    parts: [await textPart(blobs, chatId, text)],
    blocks,
    tokens: blockTokens(blocks),
    fullTokens: textTokens(text),
    warnings: [],
  };
}

/** Pairs calls with their results. Older exports give neither an id, so there it goes by order and name. */
function pairResults(blocks: JsonObject[], { results }: Converting): Map<JsonObject, JsonObject | undefined> {
  const pairs = new Map<JsonObject, JsonObject | undefined>();
  const open: JsonObject[] = [];
  for (const block of blocks) {
    if (block.type === 'tool_use') open.push(block);
    if (block.type !== 'tool_result') continue;
    const position = open.findIndex(({ id, name }) =>
      id && block.tool_use_id ? id === block.tool_use_id : !block.name || name === block.name,
    );
    for (const use of position < 0 ? [] : open.splice(position, 1)) pairs.set(use, block);
  }
  for (const use of open) pairs.set(use, use.id ? results.get(use.id) : undefined);
  return pairs;
}

/** claude.ai keeps a whole turn in one message. The API wants each call's result in a message of its own, straight after it. */
export async function replyEntries(
  message: JsonObject,
  key: string,
  converting: Converting,
  before: Artifacts,
): Promise<{ made: Made[]; artifacts: Artifacts }> {
  const made: Made[] = [];
  let blocks: AssistantMessage['blocks'] = [];
  const endReply = (stopReason: string, calls?: Made['calls']): void => {
    if (blocks.length > 0)
      made.push({ body: { kind: 'assistant', model: 'claude.ai', blocks, stopReason }, calls });
    blocks = [];
  };
  const say = (text: string): void => {
    if (!isBlank(text)) blocks.push({ type: 'text', text });
  };
  const given = blocksOf(message);
  const results = pairResults(given, converting);
  const { texts, artifacts, written } = applyArtifactCalls(
    given.filter(({ type }) => type === 'tool_use'),
    (call) => results.get(call)?.is_error === true,
    before,
  );
  for (const block of given) {
    const input = withinSafeDepth(asObject(block.input));
    if (block.type === 'thinking') {
      // With no signature it is shown, and never sent.
      const thinking = asString(block.thinking) ?? '';
      if (!isBlank(thinking)) blocks.push({ type: 'thinking', thinking, signature: '' });
    } else if (block.type !== 'tool_use') say(withArtifacts(wordsOf(block, converting)));
    else if (texts.has(block)) say(texts.get(block) ?? '');
    else {
      const tool = asString(block.name) || 'tool';
      const id = `toolu_${sha256(`${key}/${made.length}`).slice(0, 24)}`;
      const result = results.get(block);
      const outcome = await outcomeOf(result, converting);
      const ending = outcome.isError ? 'failed' : 'done';
      // The prefix keeps it from being taken for a tool that is offered here, such as web_search.
      const name = `claude_ai_${tool}`.replace(/[^\w-]/g, '_').slice(0, 64);
      blocks.push({ type: 'tool_use', id, name, input });
      endReply('tool_use', [
        {
          origin: 'model',
          server: 'claude.ai',
          tool,
          arguments: input,
          state: result ? ending : 'unknown',
          outcome,
        },
      ]);
      const body: ToolResults = {
        kind: 'results',
        results: [{ toolUseId: id, isError: outcome.isError, blocks: outcome.blocks }],
      };
      made.push({ body });
    }
  }
  endReply('end_turn');
  for (const { name, text, number } of written) {
    const blob = await converting.blobs.put(converting.chatId, text);
    const version = derivedId(key, name);
    made.push({
      body: { kind: 'file', version, name, blob, size: Buffer.byteLength(text), by: 'import', number },
    });
  }
  return { made, artifacts };
}
