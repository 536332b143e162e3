import { expect, test } from 'vitest';
import { checkAddress } from './address-check';

test.each([
  ['https://login.example.co.uk/a?example.co.uk', 'example.co.uk', []],
  ['https://evil.github.io/', 'evil.github.io', []],
  ['http://example.com/', 'example.com', [/HTTPS/]],
  ['https://аpple.com/', 'xn--pple-43d.com', [/Punycode/]],
  ['https://example.com@evil.test/', 'evil.test', [/before the @/]],
  ['https://example.com.evil.test/', 'evil.test', [/looks like example.com/]],
  ['https://192.0.2.1/', '192.0.2.1', [/IP address/]],
])('%s', (url, domain, expected) => {
  const { pieces, warnings } = checkAddress(url);
  expect(pieces.join('')).toBe(new URL(url).href);
  expect(pieces[1]).toBe(domain);
  expect(warnings).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
});
