import { expect, test } from 'vitest';
import { resultsIn, use } from '../../e2e/model/double.ts';
import { BYPASS, harness } from '../../e2e/support/core.ts';
import { pdf, png } from '../../e2e/support/media.ts';
import { answering, textResult, tool } from '../../e2e/support/servers.ts';

async function callOnce(result, definition = {}) {
  const app = harness();
  await app.start({
    servers: { s: app.scripted({ tools: [answering('t', result, definition)] }).config },
    settings: BYPASS,
  });
  await app.turn('Go', use('mcp__s__t'));
  return { sent: resultsIn(app.model.last)[0], outcome: app.calls()[0].outcome };
}

const text = (words) => ({ type: 'text', text: words });
const resource = (contents) => ({ content: [{ type: 'resource', resource: { uri: 'a://b', ...contents } }] });

test.each([
  [textResult(''), /no output/],
  [textResult(' \n'), /no output/],
  [{ content: [] }, /no output/],
  [{}, /no output/],
  [{ _meta: { a: 1 }, isError: false }, /no output/],
  [{ toolResult: { n: 1 } }, /^\{"toolResult":\{"n":1\}\}$/],
  [{ content: [], rows: [0] }, /^\{"rows":\[0\]\}$/],
  [{ content: [text('One')], next: 'b' }, /^One\n\{"next":"b"\}$/],
  [{ content: [text('One')], toolResult: 'One' }, /^One$/],
  [{ error: 'Locked', isError: true }, /^\{"error":"Locked"\}$/],
  [{ content: { filler: 'x'.repeat(600), last: 1 } }, /"last":1\}$/],
  [
    { toolResult: [{ type: 'text', text: 'mine', annotations: { audience: ['user'] } }] },
    /^(?!.*mine).*only for/,
  ],
  [{ content: [], isError: true }, /gave no reason/],
  [
    { content: [{ type: 'image', mimeType: 'image/png', data: png(1, 1) }], isError: true },
    /image or PDF came with this error/,
  ],
  [{ content: [{ type: 'image', mimeType: 'image/png', data: 'bm90IGFuIGltYWdl' }] }, /could not be decoded/],
  [{ content: [{ type: 'hologram' }, text('kept')] }, /hologram[^]*kept/],
  [textResult('half \ud83d'), /half �/],
  [resource({ mimeType: 'application/json', text: '{"a":1}' }), /a:\/\/b[^]*\{"a":1\}/],
  [resource({ mimeType: 'text/plain', blob: btoa('as a blob') }), /as a blob/],
  [
    resource({ mimeType: 'application/zip', blob: btoa('PK\x03\x04\0\0') }),
    /^\[Binary content.*not included/,
  ],
  [{ content: [text('{ "n": 1 }')], structuredContent: { n: 1 } }, /^\{"n":1\}$/],
  [{ content: [text('One found')], structuredContent: { n: 1 } }, /^One found\n\{"n":1\}$/],
  [{ content: [text('File text')], structuredContent: { content: 'File text' } }, /^File text$/],
])('%j reaches Claude as %s', async (result, expected) => {
  expect((await callOnce(result)).sent.text).toMatch(expected);
});

test('the bytes decide an image’s type, and a PDF goes as a document', async () => {
  const content = [
    { type: 'image', mimeType: 'image/jpeg', data: png(2, 2) },
    ...resource({ blob: pdf() }).content,
  ];
  const { sent } = await callOnce({ content });
  expect(sent.content.map(({ source }) => source.media_type)).toEqual(['image/png', 'application/pdf']);
});

test.each([
  [{ $schema: 'http://json-schema.org/draft-07/schema#', properties: { n: { type: 'number' } } }, []],
  [{ properties: { n: { type: 'string' } } }, [expect.stringContaining('n must be string')]],
  [{ $ref: '#/nowhere' }, [expect.stringContaining('cannot be used')]],
  [{ description: 'anything' }, []],
])('with the output schema %j the result is kept', async (outputSchema, warnings) => {
  const { sent, outcome } = await callOnce({ content: [], structuredContent: { n: 1 } }, { outputSchema });
  expect(sent).toMatchObject({ text: '{"n":1}' });
  expect(outcome.warnings).toEqual(warnings);
});

test('each call gets one result, whether it has several parts, fails, is unknown or has bad arguments', async () => {
  const app = harness();
  const server = app.scripted({
    tools: [
      answering('two', { content: [text('a'), text('b')] }),
      tool('fails', { does: { error: { code: -32603, message: 'not found' } } }),
      tool('strict', { inputSchema: { required: ['$top'] } }),
    ],
  });
  await app.start({ servers: { s: server.config }, settings: BYPASS });
  await app.turn('Go', {
    calls: ['two', 'fails', 'missing', 'strict'].map((name) => ({ name: `mcp__s__${name}` })),
  });
  expect(resultsIn(app.model.last).map(({ is_error, text }) => [is_error, text])).toEqual([
    [undefined, 'a\nb'],
    [true, 'not found'],
    [true, expect.stringContaining('no tool called')],
    [true, expect.stringContaining(': top is required')],
  ]);
  expect(server.calls()).toEqual(['two', 'fails']);
});

test('Claude can page through all of a cut result without being asked about', async () => {
  const whole = Array.from({ length: 700 }, (_, line) => `línea ${line} 😀`).join('\n');
  const app = harness();
  await app.start({
    servers: { s: app.scripted({ tools: [answering('t', textResult(whole))] }).config },
    settings: { permissions: { defaultMode: 'dontAsk', allow: ['mcp__s'] } },
    env: { MAX_MCP_OUTPUT_TOKENS: '1,000' },
  });
  let read = '';
  app.model.fallback = (request) => {
    const [{ content }] = resultsIn(request);
    read += content.length > 1 ? content[0].text : content[0].text.replace(/^.*\n/, '');
    return read.length < whole.length
      ? use('trefoil_read_output', {
          id: app.calls().find(({ tool }) => tool === 't').id,
          offset: read.length,
        })
      : 'Read.';
  };
  await app.turn('Go', use('mcp__s__t'));
  expect(read).toBe(whole);
});
