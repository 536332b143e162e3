import type { BetaContentBlockParam } from '@anthropic-ai/sdk/resources/beta/messages/messages';
import { callId } from '#shared/chat/calls';
import type { Segment } from '#shared/chat/chat';
import { distinctSources } from '#shared/chat/citations';
import { truncate } from '#shared/text/format';
import { asArray, asObject, asString } from '#shared/json/json';
import type { Source, WebStep } from '#shared/chat/web';
import type { AssistantMessage, Entry, WebBefore } from '../../store/entries/entry';
import { handlingOf } from '../../store/entries/reply-blocks';
import {
  contentOf,
  errorOf,
  isWebCall,
  isWebResult,
  sourcesOf,
  targetOf,
  toSource,
  type WebCall,
  type WebResult,
} from '../../store/entries/web-blocks';
import { leavesCallsOpen } from './history';

const QUOTE_CHARS = 300;

interface Reading {
  id: number;
  blocks: BetaContentBlockParam[];
  webBefore?: WebBefore;
  /** How a call with no result is shown. One that the next reply will finish is shown there. */
  unanswered?: 'running' | 'unfinished';
  /** It is still arriving, so the place of its mark is not known. */
  growing?: unknown;
}

function stepOf(result: WebResult, call?: WebCall): WebStep {
  const error = errorOf(result);
  return {
    type: 'web',
    tool: result.type === 'web_search_tool_result' ? 'web_search' : 'web_fetch',
    target: call ? targetOf(call) : '',
    state: error ? 'failed' : 'done',
    error,
    sources: sourcesOf(result),
  };
}

/** A citation of a fetched page has the page's title and words, but not its address. */
function citedSource(citation: unknown, fetched: WebResult[], earlier: Source[]): Source {
  const { url, title, document_title: pageTitle, cited_text: words } = asObject(citation);
  const quote = asString(words)?.trim() ?? '';
  const source = toSource(url, title ?? pageTitle);
  const isIt = (page: Source): boolean => page.title === source.title;
  const named = url ? [] : fetched.filter((result) => sourcesOf(result).some(isIt));
  const result = named.find((one) => named.length > 1 && contentOf(one).includes(quote)) ?? named.at(-1);
  const page = result ? sourcesOf(result)[0] : url ? undefined : earlier.findLast(isIt);
  return { ...(page ?? source), quote: truncate(quote, QUOTE_CHARS) };
}

/** A reply's blocks as the person sees them. Citations cut a text into blocks at any point, so those are joined again. */
export function segmentsOf({ id, blocks, webBefore, unanswered, growing }: Reading): Segment[] {
  const { calls: carried = [], pages = [] } = webBefore ?? {};
  const results = new Map(blocks.filter(isWebResult).map((result) => [result.tool_use_id, result]));
  const fetched = [...results.values()].filter(({ type }) => type === 'web_fetch_tool_result');
  const own = new Set(blocks.filter(isWebCall).map((call) => call.id));
  const isCut =
    results.size > 0 || blocks.some((block) => block.type === 'text' && Array.isArray(block.citations));
  const segments: Segment[] = [];
  let calls = 0;
  let followsText = false;
  for (const block of blocks) {
    const { shown } = handlingOf(block);
    if (isWebCall(block)) {
      const result = results.get(block.id);
      if (result) segments.push(stepOf(result, block));
      else if (unanswered)
        segments.push({
          type: 'web',
          tool: block.name,
          target: targetOf(block),
          state: unanswered,
          sources: [],
        });
    } else if (isWebResult(block) && !own.has(block.tool_use_id)) {
      segments.push(
        stepOf(
          block,
          carried.find((call) => call.id === block.tool_use_id),
        ),
      );
    } else if (shown?.type === 'call') segments.push({ type: 'call', id: callId(id, calls++) });
    else if (shown?.text) {
      const last = segments.at(-1);
      const continued = isCut && followsText && shown.type === 'text' && last?.type === 'text' && last;
      const prose = continued || shown;
      if (continued) continued.text += shown.text;
      else segments.push(shown);
      const sources = asArray(block.type === 'text' && block !== growing && block.citations)
        .map((citation) => citedSource(citation, fetched, pages))
        .filter(({ url, title }) => url || title);
      if (sources.length > 0)
        (prose.citations ??= []).push({ end: prose.text.length, sources: distinctSources(sources) });
    }
    followsText = block.type === 'text' && (block.text !== '' || followsText);
  }
  return segments;
}

export const segmentsOfEntry = (entry: Entry<AssistantMessage>): Segment[] =>
  segmentsOf({ ...entry, unanswered: leavesCallsOpen(entry) ? undefined : 'unfinished' });
