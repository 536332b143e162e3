import fc from 'fast-check';
import { png, wav } from './media.ts';

const text = fc.oneof(
  fc.constantFrom('', ' \n', 'half \ud83d', 'x'.repeat(70_000)),
  fc.string({ unit: 'binary', maxLength: 20 }),
);
const name = fc.oneof(
  fc.constantFrom(
    'a',
    'b',
    'a.b',
    'a_b',
    '$top',
    'filter[x]',
    '検索',
    'n'.repeat(90),
    'half \ud83d',
    '__proto__',
  ),
  fc.string({ minLength: 1, maxLength: 8 }),
);
const optional = (record) => fc.record(record, { requiredKeys: [], noNullPrototype: true });

const { schema } = fc.letrec((tie) => ({
  schema: fc.oneof(
    { maxDepth: 3, depthSize: 'small' },
    fc.constantFrom(
      {},
      { type: 'string' },
      { enum: ['x', 1] },
      { const: 'k' },
      { type: 'number', minimum: 0, exclusiveMinimum: true },
      { type: 'int', nullable: true, required: true },
    ),
    fc.constantFrom(
      true,
      { $ref: '#' },
      { $ref: '#/definitions/a' },
      { type: 'array', items: [{ type: 'string' }] },
    ),
    optional({
      type: fc.constant('object'),
      properties: tie('properties'),
      required: fc.array(name, { maxLength: 2 }),
    }),
    fc
      .tuple(
        fc.constantFrom('anyOf', 'oneOf', 'allOf'),
        fc.array(tie('schema'), { minLength: 1, maxLength: 3 }),
      )
      .map(([keyword, branches]) => ({ [keyword]: branches })),
  ),
  properties: fc.dictionary(name, tie('schema'), { maxKeys: 3 }),
}));

const inputSchema = fc.oneof(
  { weight: 3, arbitrary: fc.constant({ type: 'object' }) },
  {
    weight: 4,
    arbitrary: fc.tuple(schema, schema).map(([root, a]) => ({
      $schema: 'http://json-schema.org/draft-07/schema#',
      ...root,
      definitions: { a },
    })),
  },
  { weight: 1, arbitrary: fc.jsonValue({ maxDepth: 2 }) },
);

const block = fc.oneof(
  text.map((value) => ({ type: 'text', text: value })),
  fc.record({
    type: fc.constant('image'),
    mimeType: fc.constantFrom('image/png', 'image/jpeg', 'image/bmp', ''),
    data: fc.constantFrom(png(2, 2), '', 'AAAA', '%%%'),
  }),
  fc.constant({ type: 'audio', mimeType: 'audio/wav', data: wav() }),
  fc.record({ type: fc.constant('resource_link'), uri: name, name: text }),
  fc.record({
    type: fc.constant('resource'),
    resource: optional({
      uri: name,
      mimeType: fc.constantFrom('application/pdf', 'text/plain'),
      text,
      blob: fc.base64String(),
    }),
  }),
  fc.jsonValue({ maxDepth: 1 }),
);

const does = fc.oneof(
  {
    weight: 5,
    arbitrary: fc.record({
      result: optional({
        content: fc.array(block, { maxLength: 4 }),
        isError: fc.boolean(),
        structuredContent: fc.jsonValue({ maxDepth: 2 }),
      }),
    }),
  },
  { weight: 1, arbitrary: text.map((message) => ({ error: { code: -32603, message } })) },
);

/** Tools as a careless server might list them, each with what it answers. */
export const toolList = fc.array(
  fc
    .tuple(
      fc.record({ name, inputSchema, does }),
      optional({
        description: fc.oneof(text, fc.constant(null)),
        outputSchema: schema,
        annotations: optional({ readOnlyHint: fc.constantFrom(true, false, 'yes') }),
      }),
    )
    .map(([needed, extra]) => ({ ...needed, ...extra })),
  { maxLength: 5 },
);
