// The API's own search and fetch: what it refuses, and blocks for a script to reply with.
import { randomUUID } from 'node:crypto';
import { blocksOf, onlyKeys, refuseIf } from './rejection.ts';

const VERSIONS = {
  web_search_20250305: { name: 'web_search', keys: 'max_uses' },
  web_fetch_20250910: { name: 'web_fetch', keys: 'max_uses max_content_tokens citations' },
};

const isResult = ({ type }) => /^web_(search|fetch)_tool_result$/.test(type);

export function checkWebTool(tool, path, model) {
  const version = VERSIONS[tool.type];
  refuseIf(!version || !model.web, path, `Input tag '${tool.type}' does not match any of the expected tags`);
  refuseIf(tool.name !== version.name, `${path}.name`, `Input should be '${version.name}'`);
  onlyKeys(tool, `type name ${version.keys}`, path);
}

/** A call has its result later in the same turn, with nothing but tool results between. Only the last reply's may wait. */
export function checkWebPairing({ messages, tools = [] }) {
  const open = new Map();
  const results = new Set();
  messages.forEach((message, index) => {
    const path = `messages.${index}`;
    for (const block of blocksOf(message)) {
      const [waiting] = open.values();
      const interrupts = message.role !== 'assistant' && block.type !== 'tool_result';
      refuseIf(
        waiting &&
          (interrupts || (waiting.index < index && message.role === 'assistant' && !isResult(block))),
        path,
        `\`${waiting?.name}\` tool use was found without a corresponding \`${waiting?.name}_tool_result\` block`,
      );
      if (block.type === 'server_tool_use') {
        refuseIf(!tools.some(({ name }) => name === block.name), path, `no ${block.name} tool was provided`);
        open.set(block.id, { name: block.name, index });
      }
      if (isResult(block)) {
        refuseIf(!open.delete(block.tool_use_id), path, `unexpected \`tool_use_id\` in \`${block.type}\``);
        for (const { url } of [block.content].flat()) results.add(url);
      }
      for (const { url } of (block.type === 'text' && block.citations) || [])
        refuseIf(url && !results.has(url), path, 'Could not find search result for citation index');
    }
  });
}

function pair(name, input, content) {
  const id = `srvtoolu_${randomUUID()}`;
  return [
    { type: 'server_tool_use', id, name, input },
    { type: `${name}_tool_result`, tool_use_id: id, content },
  ];
}

/** A call and its result. `found` is a list of `{ url, title }`, or an error's code. */
export const search = (query, found) =>
  pair(
    'web_search',
    { query },
    typeof found === 'string'
      ? { type: 'web_search_tool_result_error', error_code: found }
      : found.map((page) => ({ type: 'web_search_result', ...page, encrypted_content: randomUUID() })),
  );

export const fetched = ({ url, title }, data) =>
  pair(
    'web_fetch',
    { url },
    {
      type: 'web_fetch_result',
      url,
      content: { type: 'document', title, source: { type: 'text', media_type: 'text/plain', data } },
    },
  );

export const said = (text) => ({ type: 'text', text });

export const cited = (text, ...pages) => ({
  ...said(text),
  citations: pages.map((page) => ({
    type: 'web_search_result_location',
    ...page,
    cited_text: 'As the page has it.',
    encrypted_index: randomUUID(),
  })),
});

/** How a block begins, and its deltas. Citations come before their text, and a result comes whole. */
export function eventsOf(block, inPieces) {
  if (block.type === 'server_tool_use')
    return [
      { ...block, input: {} },
      ...inPieces(JSON.stringify(block.input)).map((json) => ({
        type: 'input_json_delta',
        partial_json: json,
      })),
    ];
  if (block.type !== 'text') return [block];
  return [
    { ...said(''), ...(block.citations && { citations: [] }) },
    ...(block.citations ?? []).map((citation) => ({ type: 'citations_delta', citation })),
    ...inPieces(block.text).map((text) => ({ type: 'text_delta', text })),
  ];
}
