// What the Messages API refuses, for every feature that Trefoil uses. A field that it does not use is refused too.
import { ALLOWED, checkBlock, checkTool } from './block-rules.ts';
import { blocksOf, estimate, isThinking, onlyKeys, refuseIf, systemBlocksOf } from './rejection.ts';
import { checkWebPairing, checkWebTool } from './web.ts';

export const countTokens = ({ system, tools, messages }) => Math.ceil(estimate([system, tools, messages]));

function checkParameters(request, headers, model) {
  refuseIf(!headers['anthropic-version'], '', 'anthropic-version: header is required');
  onlyKeys(
    request,
    'model max_tokens messages system tools thinking cache_control stream stop_sequences output_config',
    '',
  );
  refuseIf(
    !Number.isInteger(request.max_tokens) || request.max_tokens > model.maxOutput,
    'max_tokens',
    `must be at most ${model.maxOutput}`,
  );
  refuseIf(
    !request.messages?.length || request.messages.length > 100_000,
    'messages',
    'at least one message is required',
  );
  refuseIf(
    request.thinking && !model.thinking.includes(request.thinking.type),
    'thinking.type',
    'is not supported for this model',
  );
  refuseIf(
    request.output_config && !model.efforts.includes(request.output_config.effort),
    'output_config.effort',
    'is not supported for this model',
  );
  systemBlocksOf(request).forEach((block, index) => checkBlock(block, ['text'], `system.${index}`));
  refuseIf(
    JSON.stringify(request).split('"cache_control":{').length > 5,
    '',
    'A maximum of 4 blocks with cache_control may be provided',
  );
  JSON.stringify(request, (_key, value) => {
    refuseIf(
      typeof value === 'string' && !value.isWellFormed(),
      '',
      'The request body is not valid JSON: no low surrogate in string',
    );
    return value;
  });
}

function checkSystemMessage(request, index, headers, model, tools) {
  const path = `messages.${index}`;
  const { messages } = request;
  refuseIf(!model.systemMessages, path, 'role "system" is not supported for this model');
  refuseIf(messages[index - 1]?.role !== 'user', path, 'a system message must follow a user message');
  refuseIf(
    index + 1 < messages.length && messages[index + 1].role !== 'assistant',
    path,
    'a system message must be last or precede an assistant message',
  );
  blocksOf(messages[index]).forEach(({ type, tool }, position) => {
    if (type === 'text') return;
    const at = `${path}.content.${position}`;
    refuseIf(
      !headers['anthropic-beta']?.includes('inline-tools-2026-09-15'),
      at,
      'Extra inputs are not permitted',
    );
    if (tool.type === 'tool_definition') checkTool(tool.definition, `${at}.tool.definition`);
    if (tool.type === 'tool_definition') tools.add(tool.definition.name);
    else
      refuseIf(!tools.has(tool.name), at, `unknown tool ${tool.name}`, {
        error_code: 'tool_reference_unresolved',
      });
  });
}

/** Neighbouring messages of one role count as one, as they do for the API. */
function checkPairing(messages) {
  const turns = [];
  messages.forEach((message, index) => {
    if (turns.at(-1)?.role === message.role) turns.at(-1).blocks.push(...blocksOf(message));
    else turns.push({ role: message.role, index, blocks: [...blocksOf(message)] });
  });
  turns.forEach(({ index, blocks }, turn) => {
    const asked = (turns[turn - 1]?.blocks ?? [])
      .filter(({ type }) => type === 'tool_use')
      .map(({ id }) => id);
    const answered = blocks.filter(({ type }) => type === 'tool_result').map((block) => block.tool_use_id);
    refuseIf(
      answered.some((id) => !asked.includes(id)),
      `messages.${index}`,
      'unexpected `tool_use_id` found in `tool_result` blocks',
    );
    refuseIf(
      new Set(answered).size < answered.length,
      `messages.${index}`,
      'each tool_use must have a single result',
    );
    const leading = blocks.slice(0, asked.length).filter(({ type }) => type === 'tool_result');
    refuseIf(
      leading.length < asked.length,
      `messages.${index}`,
      '`tool_use` ids were found without `tool_result` blocks immediately after',
    );
  });
}

function checkMedia({ images, pages }, model) {
  const limit = model.window >= 1_000_000 ? 600 : 100;
  refuseIf(images.length > limit, '', `too many images: at most ${limit}`);
  refuseIf(pages > limit, '', `A maximum of ${limit} PDF pages may be provided`);
  const side = images.length > 20 ? 2_000 : 8_000;
  const paths = images.filter(({ width, height }) => Math.max(width, height) > side).map(({ path }) => path);
  refuseIf(paths.length > 0, paths[0], 'image dimensions exceed max allowed size', {
    error_code: 'image_dimensions_too_large',
    paths,
    max_side_length_pixels: side,
  });
}

/** `isResuming`: the request ends with a reply that was paused. */
export function checkRequest(request, headers, model, isResuming = false) {
  checkParameters(request, headers, model);
  const { messages, tools = [] } = request;
  tools.forEach((tool, index) =>
    tool.type ? checkWebTool(tool, `tools.${index}`, model) : checkTool(tool, `tools.${index}.custom`),
  );
  const names = new Set(tools.map(({ name }) => name));
  refuseIf(names.size < tools.length, 'tools', 'Tool names must be unique');

  const seen = { toolUseIds: new Set(), images: [], pages: 0, citations: new Set() };
  for (const { name, citations } of tools)
    if (name === 'web_fetch') seen.citations.add(citations?.enabled ?? false);
  messages.forEach((message, index) => {
    const path = `messages.${index}`;
    onlyKeys(message, 'role content', path);
    const blocks = blocksOf(message);
    refuseIf(blocks.length === 0, path, 'all messages must have non-empty content');
    refuseIf(isThinking(blocks.at(-1)), path, 'The final block in an assistant message cannot be `thinking`');
    blocks.forEach((block, position) =>
      checkBlock(block, ALLOWED[message.role] ?? [], `${path}.content.${position}`, seen),
    );
    if (message.role === 'system') checkSystemMessage(request, index, headers, model, names);
  });
  refuseIf(
    messages.at(-1).role === 'assistant' && !model.prefill && !isResuming,
    '',
    'This model does not support assistant message prefill',
  );
  checkPairing(messages);
  checkWebPairing(request);
  checkMedia(seen, model);
  refuseIf(
    seen.citations.size > 1,
    '',
    'Citations must be either enabled or disabled on all `document` blocks',
  );
  refuseIf(
    countTokens(request) > model.window,
    '',
    `prompt is too long: ${countTokens(request)} tokens > ${model.window} maximum`,
  );
}
