import type { BetaContentBlockParam } from '@anthropic-ai/sdk/resources/beta/messages/messages';
import { FILE_TOOL } from '#shared/chat/files';
import { REMEMBER_TOOL } from '#shared/chat/memory';
import type { Prose } from '#shared/chat/chat';
import { asObject, asString } from '#shared/json/json';
import { jsonText } from '#shared/json/json-depth';
import { contentOf, errorOf, sourcesOf, targetOf, type WebResult } from './web-blocks';

/** The kinds of block that Trefoil's requests can bring back. Adding one is a compile error until it has its row below. */
type KnownType =
  'text' | 'thinking' | 'redacted_thinking' | 'tool_use' | 'server_tool_use' | WebResult['type'];

/** What becomes of one block of a reply. */
interface Handling {
  /** Stored: what is left of it when the reply broke off. The API takes nothing else back unfinished. */
  remnant?: BetaContentBlockParam;
  /** Shown. A call's id is given only by the reply that holds it. chat/web/segments.ts shows the web's blocks, in pairs. */
  shown?: Prose | { type: 'call' };
  /** Costed: the text that the estimate counts. Thinking shows up only in the reported usage. */
  costed?: string;
  searched?: string[];
  /** Exported to hooks, and read for a summary. */
  plain?: string;
}

/** Of a tool's input or result, search covers this much. */
export const SEARCHED_TOOL_CHARS = 2_000;

/** A document's words are searched whole. */
function writtenInFile(tool: string, input: unknown): string | undefined {
  const { name, text, new: put = text } = asObject(input);
  const words = tool === FILE_TOOL ? asString(put) : undefined;
  return words && `${asString(name) ?? ''}\n${words}`;
}

function webResult(block: WebResult): Handling {
  const found = sourcesOf(block).map(({ title, url }) => `${jsonText(title)} ${url}`);
  const outcome = errorOf(block) ?? `Found: ${found.join(', ') || 'nothing'}`;
  return {
    remnant: block,
    costed: outcome + contentOf(block),
    searched: [found.join('\n').slice(0, SEARCHED_TOOL_CHARS)],
    // Without the pages' own words, which would pass for Claude's.
    plain: `[${outcome}]`,
  };
}

const HANDLING: { [Type in KnownType]: (block: Extract<BetaContentBlockParam, { type: Type }>) => Handling } =
  {
    text: ({ text, citations }) => ({
      remnant: { type: 'text', text: text.toWellFormed(), ...(citations?.length && { citations }) },
      shown: { type: 'text', text },
      costed: text,
      searched: [text],
      plain: text,
    }),
    thinking: ({ thinking }) => (thinking ? { shown: { type: 'thinking', text: thinking } } : {}),
    redacted_thinking: () => ({}),
    tool_use: ({ name, input }) => {
      const json = jsonText(input);
      return {
        shown: { type: 'call' },
        costed: json,
        // A note can be deleted apart from its chat, so the index must not hold a copy.
        searched:
          name === REMEMBER_TOOL
            ? []
            : [name, writtenInFile(name, input) ?? json.slice(0, SEARCHED_TOOL_CHARS)],
        plain: `[Called ${name} with ${json}]`,
      };
    },
    server_tool_use: (block) => ({
      remnant: { ...block, input: asObject(block.input) },
      costed: targetOf(block),
      searched: [targetOf(block)],
      plain: `[Called ${block.name} with ${jsonText(block.input)}]`,
    }),
    web_search_tool_result: webResult,
    web_fetch_tool_result: webResult,
  };

/** A kind that a newer API made up is stored and sent back as it came, and otherwise passed over. */
export function handlingOf(block: BetaContentBlockParam): Handling {
  // The compiler cannot see that the block's type picks the row that takes it.
  const rows = HANDLING as Partial<Record<string, (known: BetaContentBlockParam) => Handling>>;
  return (Object.hasOwn(rows, block.type) && rows[block.type]?.(block)) || {};
}

/** A reply as plain text. The blocks into which citations cut a passage are one text again. */
export function plainTexts(blocks: BetaContentBlockParam[]): string[] {
  const texts: string[] = [];
  for (const [index, block] of blocks.entries()) {
    const before = blocks[index - 1];
    const continues =
      block.type === 'text' && before?.type === 'text' && (before.citations ?? block.citations);
    const { plain } = handlingOf(block);
    if (plain !== undefined) texts.push(continues ? `${texts.pop() ?? ''}${plain}` : plain);
  }
  return texts;
}
