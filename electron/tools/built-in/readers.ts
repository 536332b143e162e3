import type { Call } from '#shared/chat/calls';
import { Problem } from '#shared/base/failure';
import { formatNumber } from '#shared/text/format';
import { asNumber, asString, type JsonObject } from '#shared/json/json';
import { LIMITS } from '#shared/base/limits';
import { headWithin } from '../../content/tokens';
import type { ToolDefinition } from '../../servers/catalog';
import type { ApiTool } from '../../store/entries/entry';
import type { Store } from '../../store/store';
import { READ_LINK } from './resources';
import { searchText } from './search-text';
import type { ScopeOf } from '../scope';
import type { Target } from '../target';

export const READ_OUTPUT: ApiTool = {
  name: 'trefoil_read_output',
  description:
    'Reads or searches the rest of a tool result that was cut at the output limit. The notice in that result gives its id.',
  input_schema: {
    type: 'object',
    properties: {
      id: { type: 'string' },
      offset: { type: 'integer', minimum: 0, description: 'The character to start at' },
      search: { type: 'string', description: 'Plain text to find, instead of reading a page' },
      media: { type: 'integer', minimum: 1, description: 'The number of a held-back image or PDF to see' },
    },
    required: ['id'],
  },
};

export const BUILT_IN_TOOLS = [READ_LINK, READ_OUTPUT];

const PAGE_TOKENS = 10_000;
const PAGE_HEADING_TOKENS = 60;
const SMALLEST_PAGE_TOKENS = 50;

const READ_OUTPUT_DEFINITION: ToolDefinition = {
  name: READ_OUTPUT.name,
  inputSchema: READ_OUTPUT.input_schema,
  labels: { readOnly: true },
  // A page is already within the limit, and must not be cut again.
  meta: { 'anthropic/maxResultSizeChars': LIMITS.resultCharsCeiling },
};

const textResult = (text: string): JsonObject => ({ content: [{ type: 'text', text }] });

/** Gives Claude the rest of a result that was cut at the output limit. */
export class OutputReader {
  constructor(
    private readonly store: Store,
    private readonly scopeOf: ScopeOf,
  ) {}

  target(chatId: string): Target {
    return {
      definition: READ_OUTPUT_DEFINITION,
      run: (args) => Promise.try(() => this.#readOutput(chatId, args)),
    };
  }

  #readOutput(chatId: string, args: JsonObject): JsonObject {
    const call: Call | undefined = this.store.calls.cut(chatId, String(args.id));
    const overflow = call?.origin === 'model' ? call.outcome?.overflow : undefined;
    if (!overflow) throw new Problem('No result in this conversation was cut under that id.');
    const media = asNumber(args.media);
    if (media !== undefined) {
      const block = overflow.media[media - 1];
      if (!block) throw new Problem(`That result has ${overflow.media.length} held-back images or PDFs.`);
      if (block.tokens > this.scopeOf(chatId).outputTokens)
        throw new Problem('That alone is over the output limit. The user can raise it in Settings.');
      const mimeType = block.type === 'pdf' ? 'application/pdf' : block.mediaType;
      return {
        content: [
          {
            type: 'resource',
            resource: { mimeType, blob: this.store.blobs.read(block.blob).toString('base64') },
          },
        ],
      };
    }
    if (!overflow.text)
      throw new Problem('All the text of that result was shown. Only images or PDFs were held back.');

    const text = this.store.blobs.text(overflow.text);
    const offset = asNumber(args.offset) ?? 0;
    const tokens = Math.max(
      SMALLEST_PAGE_TOKENS,
      Math.min(PAGE_TOKENS, this.scopeOf(chatId).outputTokens - PAGE_HEADING_TOKENS),
    );
    const search = asString(args.search);
    if (search) return textResult(searchText(text, search, offset, tokens));
    if (offset >= text.length)
      throw new Problem(`The result ends at character ${formatNumber(text.length)}.`);
    const page = headWithin(text.slice(offset), tokens);
    const end = offset + page.length;
    const next = end < text.length ? `Continue at offset ${end}.` : 'This is the end.';
    return textResult(`[Characters ${offset} to ${end} of ${text.length}. ${next}]\n${page}`);
  }
}
