import { expect, test } from 'vitest';
import { closedHosts } from './hosts';

const ALLOWED = ['open.test', '*.wide.test', 'port.test:8080'];

test.each([
  [{ url: 'https://A.test/x' }, '', ['a.test']],
  [{ jobs: [{ to: 'ws://a.test:9/' }] }, '', ['a.test:9']],
  [{ hostname: 'a.test' }, '', ['a.test']],
  [{ urls: ['https://open.test:1', 'http://x.wide.test', 'http://port.test:8080'] }, '', []],
  [{ urls: ['https://wide.test', 'http://port.test'] }, '', ['wide.test', 'port.test']],
  [{}, 'getaddrinfo EAI_AGAIN a.test.', ['a.test']],
  [{}, 'Bad input. See https://manual.test/errors', []],
  [{}, 'Cannot reach earlier.test:443.', ['earlier.test']],
  [{}, 'Cannot reach not-earlier.test', []],
])('%j, failing with “%s”, names %j', (args, error, expected) => {
  const refused = { before: ['earlier.test'], now: ['earlier.test'] };
  expect(closedHosts({ args, error, labels: {} }, ALLOWED, refused)).toEqual(expected);
});

test('a host that was refused during the call counts, though nothing names it', () => {
  const evidence = { args: {}, error: 'fetch failed', labels: {} };
  expect(closedHosts(evidence, [], { before: ['a.test'], now: ['a.test', 'b.test'] })).toEqual(['b.test']);
});
