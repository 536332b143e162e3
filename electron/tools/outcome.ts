import { stringifyJson } from '#shared/json/exact-json';
import { type Call, isScripted, type Outcome } from '#shared/chat/calls';
import type { Part } from '#shared/content/content';
import { count, isBlank, truncate } from '#shared/text/format';
import { asObject, type JsonObject } from '#shared/json/json';
import { jsonText, nestsDeeperThan } from '#shared/json/json-depth';
import { LIMITS } from '#shared/base/limits';
import { ONLY_SHOWN } from '../content/audience';
import type { ContentConverter } from '../content/converter';
import { type Content, type Piece, tablesIn } from '../content/piece';
import { piecesOfResult } from '../content/result';
import { blockTokens, sum, textTokens } from '../content/tokens';
import type { ToolDefinition } from '../servers/catalog';
import type { Store } from '../store/store';
import { forScript } from './children/result';
import { applyLimit, outputLimit } from './limit';
import type { ScopeOf } from './scope';
import type { Answered } from './target';
import { mismatches } from './schema/validate';

const SHOWN_PARTS = 200;
const REASON_CHARS = 10_000;
/** Of a result that went to a script, its row holds only this much. */
const SCRIPTED_CHARS = 1_000;

/** An outcome that is a few words, and needs no file. `shown` replaces words that only Claude should read. */
export function textOutcome(reason: string, isError: boolean, shown?: string): Outcome {
  const text = (
    isBlank(reason) ? 'The tool failed, and gave no reason.' : truncate(reason, REASON_CHARS)
  ).toWellFormed();
  const tokens = textTokens(text);
  const parts: Part[] = [{ kind: 'text', text: shown ?? text, length: (shown ?? text).length }];
  return { isError, parts, blocks: [{ type: 'text', text }], tokens, fullTokens: tokens, warnings: [] };
}

async function structureWarnings(
  { outputSchema }: ToolDefinition,
  { structuredContent, isError }: JsonObject,
): Promise<string[]> {
  if (nestsDeeperThan(structuredContent, LIMITS.valueDepth))
    return [`The result is nested more than ${LIMITS.valueDepth} levels deep, so it is kept as text.`];
  if (!outputSchema || isError === true) return [];
  if (structuredContent === undefined)
    return ['The tool declares an output schema, but gave no structured content.'];
  const errors = await mismatches(outputSchema, structuredContent);
  if (!errors) return ['The tool’s output schema cannot be used, so the result was not checked against it.'];
  return errors.length > 0
    ? [`The result does not match the tool’s output schema: ${errors.join('; ')}.`]
    : [];
}

function forClaude({ part, forClaude: contents }: Piece, isError: boolean): Content[] {
  return contents.map((content, index) => {
    if (typeof content !== 'string')
      return isError ? '[An image or PDF came with this error. The user can see it.]' : content;
    const needsSource = index === 0 && part.kind === 'text' && part.uri;
    return needsSource ? `[Resource ${stringifyJson(part.uri)}]\n${content}` : content;
  });
}

/** Turns a server's result into what the person sees and what Claude gets. */
export class Outcomes {
  constructor(
    private readonly store: Store,
    private readonly converter: ContentConverter,
    private readonly scopeOf: ScopeOf,
  ) {}

  async of(
    call: Call,
    tool: ToolDefinition,
    { result, shown, grid, warnings: own = [], ...facts }: Answered,
  ): Promise<Outcome> {
    if (isScripted(call)) return this.#forScript(call, tool, { result, ...facts });
    const { chatId } = call;
    const isError = result.isError === true;
    const { outputTokens, outputCharsCeiling } = this.scopeOf(chatId);
    const limit = outputLimit(tool.meta, outputTokens, outputCharsCeiling);
    const fitsDeclaredSize = limit.chars !== undefined && jsonText(result, 2).length <= limit.chars;
    // Only a server's answer to Claude is outlined. The person's own run is read again if it is attached.
    const whole = isError || call.origin !== 'model' || call.server === undefined || fitsDeclaredSize;
    const pieces = await piecesOfResult(
      this.converter,
      { chatId, choices: { whole } },
      call.server ?? '',
      result,
    );
    const warnings = [...own, ...(await structureWarnings(tool, result))];
    const contents = pieces
      .flatMap((piece) => forClaude(piece, isError))
      .filter((content) => typeof content !== 'string' || !isBlank(content));
    if (contents.length === 0 && pieces.some(({ part }) => part.onlyShown)) contents.push(ONLY_SHOWN);
    if (contents.length === 0)
      contents.push(isError ? 'The tool failed, and gave no reason.' : 'The tool ran, and gave no output.');

    const limited = applyLimit(contents, limit, call.id);
    const blocks = await this.converter.toBlocks(chatId, limited.contents);
    const seen =
      shown === undefined ? pieces.map(({ part }) => part) : [await this.converter.textPart(chatId, shown)];
    const parts = seen
      .map((part): Part => (grid && part.kind === 'text' ? { ...part, grid } : part))
      .filter((part) => part.kind !== 'text' || part.blob !== undefined || !isBlank(part.text));
    if (call.origin === 'model') this.store.calls.recordLinks(chatId, parts);
    if (parts.length > SHOWN_PARTS)
      warnings.push(`${count(parts.length - SHOWN_PARTS, 'more part')} can be read under “Server sent”.`);

    const text =
      limited.fullText === undefined ? undefined : await this.store.blobs.put(chatId, limited.fullText);
    const raw = await this.store.blobs.put(chatId, jsonText(result, 2));
    return {
      isError,
      parts: parts.slice(0, SHOWN_PARTS),
      blocks,
      tokens: blockTokens(blocks),
      fullTokens: sum(
        contents.map((content) => (typeof content === 'string' ? textTokens(content) : content.tokens)),
      ),
      warnings,
      raw,
      tables: tablesIn(pieces),
      ...facts,
      overflow:
        text !== undefined || limited.heldBack.length > 0 ? { text, media: limited.heldBack } : undefined,
    };
  }

  /** A script reads the answer as it came, and Claude gets none of it, so nothing is converted but links. */
  async #forScript(
    { chatId, server = '' }: Call,
    tool: ToolDefinition,
    { result, file }: Answered,
  ): Promise<Outcome> {
    const isError = result.isError === true;
    const { text, content } = forScript(result);
    const links: Part[] = [];
    for (const block of content)
      if (asObject(block).type === 'resource_link')
        links.push((await this.converter.fromBlock({ chatId }, server, block)).part);
    this.store.calls.recordLinks(chatId, links);
    const start = truncate(text, isError ? REASON_CHARS : SCRIPTED_CHARS);
    return {
      ...textOutcome(start, isError),
      ...(!isError && { blocks: [], tokens: 0, fullTokens: 0 }),
      ...(!isError && isBlank(start) && { parts: [] }),
      warnings: await structureWarnings(tool, result),
      raw: await this.store.blobs.put(chatId, stringifyJson(result)),
      file,
    };
  }
}
