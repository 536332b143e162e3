import type { Outcome } from '#shared/chat/calls';
import { Problem } from '#shared/base/failure';
import { formatNumber } from '#shared/text/format';
import { asNumber, asString, type JsonObject } from '#shared/json/json';
import { listOf, scriptListedAs } from '../../tools/children/effects';
import { tablesOn } from '../../store/entries/entry';
import type { ToolDefinition } from '../../servers/catalog';
import type { Calls } from '../../store/calls';
import type { ChatFiles } from '../../store/files';
import {
  type Capability,
  type ChatFacts,
  textResult,
  type Tool,
  type ToolResult,
} from '../../tools/capability';
import { PAGED, pageOf, pageTokens } from '../../tools/page';
import { READ_OUTPUT } from '../../tools/limit';
import { searchText } from './search-text';

const DEFINITION: ToolDefinition = {
  name: READ_OUTPUT,
  title: 'Read more of a result',
  description:
    'Reads or searches the rest of a tool result that was cut at the output limit. The notice in that result gives its id.',
  inputSchema: {
    type: 'object',
    properties: {
      id: { type: 'string' },
      offset: { type: 'integer', minimum: 0, description: 'The character to start at' },
      search: { type: 'string', description: 'Plain text to find, instead of reading a page' },
      media: { type: 'integer', minimum: 1, description: 'The number of a held-back image or PDF to see' },
    },
    required: ['id'],
  },
  labels: { readOnly: true },
  meta: PAGED,
};

const PAGE_HEADING_TOKENS = 60;
const SMALLEST_PAGE_TOKENS = 50;

type Overflow = NonNullable<Outcome['overflow']>;

function readMedia({ media }: Overflow, number: number, limit: number, files: ChatFiles): ToolResult {
  const block = media[number - 1];
  if (!block) throw new Problem(`That result has ${media.length} held-back images or PDFs.`);
  if (block.tokens > limit)
    throw new Problem('That alone is over the output limit, which Settings can raise.');
  const mimeType = block.type === 'pdf' ? 'application/pdf' : block.mediaType;
  return {
    content: [{ type: 'resource', resource: { mimeType, blob: files.read(block.blob).toString('base64') } }],
  };
}

function readText(text: string, args: JsonObject, limit: number): ToolResult {
  const offset = asNumber(args.offset) ?? 0;
  const tokens = Math.max(SMALLEST_PAGE_TOKENS, pageTokens(limit - PAGE_HEADING_TOKENS));
  const search = asString(args.search);
  if (search) return textResult(searchText(text, search, offset, tokens));
  if (offset >= text.length) throw new Problem(`The result ends at character ${formatNumber(text.length)}.`);
  const { page, place } = pageOf(text, offset, tokens);
  return textResult(`[Characters ${place}]\n${page}`);
}

/** It is offered before the first result comes, so that the list of tools need not change then. */
const mayHoldResults = ({ servers, path }: ChatFacts): boolean =>
  servers.length > 0 || tablesOn(path).length > 0 || path.some(({ kind }) => kind === 'results');

/** Gives Claude the rest of a result that was cut at the output limit. */
export function outputs({ calls }: { calls: Calls }): Capability {
  const reader = ({ id, scope }: ChatFacts): Tool => ({
    definition: DEFINITION,
    consent: 'unless-a-rule-objects',
    run(args, { files }) {
      const script = scriptListedAs(String(args.id));
      const effects = script === undefined ? [] : calls.effectsOf(id, script);
      if (effects.length > 0) return readText(listOf(effects), args, scope.outputTokens);
      const call = calls.cut(id, String(args.id));
      const overflow = call?.origin === 'model' ? call.outcome?.overflow : undefined;
      if (!overflow) throw new Problem('No result in this conversation was cut under that id.');
      const media = asNumber(args.media);
      if (media !== undefined) return readMedia(overflow, media, scope.outputTokens, files);
      if (!overflow.text)
        throw new Problem('All the text of that result was shown. Only images or PDFs were held back.');
      return readText(files.read(overflow.text).toString(), args, scope.outputTokens);
    },
  });
  return {
    name: 'Long results',
    definitions: [DEFINITION],
    tools: (chat) => (mayHoldResults(chat) ? [reader(chat)] : []),
  };
}
