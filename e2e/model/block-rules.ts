import { Ajv2020 } from 'ajv/dist/2020.js';
import { imageSize } from 'image-size';
import { onlyKeys, refuseIf, Rejection } from './rejection.ts';

const ajv = new Ajv2020({ strict: false, validateFormats: false });
const IMAGE_TYPES = { 'image/png': 'png', 'image/jpeg': 'jpg', 'image/gif': 'gif', 'image/webp': 'webp' };

export function checkTool(tool, path) {
  onlyKeys(tool, 'name description input_schema cache_control defer_loading eager_input_streaming', path);
  refuseIf(!/^[a-zA-Z0-9_-]{1,128}$/.test(tool.name), `${path}.name`, 'String should match pattern');
  refuseIf(
    tool.description !== undefined && typeof tool.description !== 'string',
    `${path}.description`,
    'Input should be a valid string',
  );
  refuseIf(tool.defer_loading && tool.cache_control, path, 'A deferred tool cannot have cache_control');
  const schema = tool.input_schema;
  const at = `${path}.input_schema`;
  refuseIf(schema?.type !== 'object', `${at}.type`, "Input should be 'object'");
  refuseIf(
    schema.oneOf || schema.allOf || schema.anyOf,
    at,
    'input_schema does not support oneOf, allOf, or anyOf at the top level',
  );
  refuseIf(
    Object.keys(schema.properties ?? {}).some((name) => !/^[a-zA-Z0-9_.-]{1,64}$/.test(name)),
    `${at}.properties`,
    'Property keys should match pattern',
  );
  refuseIf(
    schema.$schema?.includes('draft-0') || !ajv.validateSchema(schema),
    at,
    'JSON schema is invalid. It must match JSON Schema draft 2020-12',
  );
  for (const [, reference] of JSON.stringify(schema).matchAll(/"\$ref":"([^"]*)"/g)) {
    refuseIf(
      !Object.hasOwn(schema.$defs ?? {}, reference.replace('#/$defs/', '')),
      at,
      `JSON schema is invalid: ${reference} cannot be resolved`,
    );
  }
}

function checkImage({ source }, path, seen) {
  const failed = { error_code: 'media_processing_failed', paths: [path] };
  refuseIf(
    !IMAGE_TYPES[source.media_type],
    `${path}.source.media_type`,
    'Input should be an image type that is supported',
  );
  refuseIf(source.data.length > 10_000_000, path, 'image exceeds 10 MB maximum');
  let size;
  try {
    size = imageSize(Buffer.from(source.data, 'base64'));
  } catch {
    throw new Rejection(path, 'Could not process image', failed);
  }
  refuseIf(
    size.type !== IMAGE_TYPES[source.media_type],
    path,
    'Image does not match the provided media type',
    failed,
  );
  seen.images.push({ path, ...size });
}

function checkDocument({ source, citations }, path, seen) {
  seen.citations.add(citations?.enabled ?? false);
  const pdf = Buffer.from(source.data, 'base64').toString('latin1');
  const failed = { error_code: 'media_processing_failed', paths: [path] };
  refuseIf(
    source.media_type !== 'application/pdf' || !pdf.startsWith('%PDF-') || pdf.includes('/Encrypt'),
    path,
    'The PDF specified was not valid',
    failed,
  );
  seen.pages += pdf.match(/\/Type\s*\/Page\b/g)?.length ?? 1;
}

const KEYS = {
  text: 'text citations',
  image: 'source',
  document: 'source title context citations',
  thinking: 'thinking signature',
  redacted_thinking: 'data',
  tool_use: 'id name input caller',
  server_tool_use: 'id name input caller',
  web_search_tool_result: 'tool_use_id content caller',
  web_fetch_tool_result: 'tool_use_id content caller',
  tool_result: 'tool_use_id content is_error',
  tool_addition: 'tool',
  tool_removal: 'tool',
};

export const ALLOWED = {
  user: ['text', 'image', 'document', 'tool_result'],
  assistant: [
    'text',
    'thinking',
    'redacted_thinking',
    'tool_use',
    'server_tool_use',
    'web_search_tool_result',
    'web_fetch_tool_result',
  ],
  system: ['text', 'tool_addition', 'tool_removal'],
  result: ['text', 'image', 'document'],
};

export function checkBlock(block, allowed, path, seen) {
  refuseIf(!allowed.includes(block.type), path, `'${block.type}' blocks are not allowed here`);
  onlyKeys(block, `type ${KEYS[block.type]}${block.type.includes('thinking') ? '' : ' cache_control'}`, path);
  if (block.type === 'text') {
    refuseIf(block.text === '', path, 'text content blocks must be non-empty');
    refuseIf(block.text.trim() === '', path, 'text content blocks must contain non-whitespace text');
  }
  if (block.type === 'image') checkImage(block, path, seen);
  if (block.type === 'document') checkDocument(block, path, seen);
  if (block.type === 'tool_use' || block.type === 'server_tool_use') {
    refuseIf(!/^[a-zA-Z0-9_-]+$/.test(block.id), `${path}.id`, 'String should match pattern');
    refuseIf(seen.toolUseIds.has(block.id), path, '`tool_use` ids must be unique');
    refuseIf(
      typeof block.input !== 'object' || !block.input || Array.isArray(block.input),
      `${path}.input`,
      'Input should be a valid dictionary',
    );
    seen.toolUseIds.add(block.id);
  }
  if (block.type !== 'tool_result') return;
  const content =
    typeof block.content === 'string' ? [{ type: 'text', text: block.content }] : (block.content ?? []);
  refuseIf(block.is_error && content.length === 0, path, 'content cannot be empty if `is_error` is true');
  refuseIf(
    block.is_error && content.some(({ type }) => type !== 'text'),
    path,
    'all content must be type `text` if `is_error` is true',
  );
  content.forEach((inner, index) => checkBlock(inner, ALLOWED.result, `${path}.content.${index}`, seen));
}
