import { parse } from 'tldts';
import { isLoopback } from './urls';

export interface CheckedAddress {
  /** The address in three pieces; the middle one says who owns it. */
  pieces: [string, string, string];
  warnings: string[];
}

// Common endings of well-known sites, which have no business in the middle of a host name.
const DOMAIN_INSIDE_HOST = /(^|\.)([^.]+\.(com|org|net|gov|edu|io|ai))[.-]/;

export function checkAddress(address: string): CheckedAddress {
  const url = new URL(address);
  const host = parse(url.hostname, { allowPrivateDomains: true });
  const domain = host.domain ?? url.hostname;
  const signIn = url.username || url.password ? url.href.indexOf('@') + 1 : url.protocol.length + 2;
  const start = signIn + url.hostname.lastIndexOf(domain);
  const disguise = DOMAIN_INSIDE_HOST.exec(`${host.subdomain ?? ''}.`)?.[2];
  const insecure = isLoopback(url)
    ? 'This page is on your own computer, and does not use HTTPS.'
    : 'This address does not use HTTPS, so others on the network could read what you enter.';
  const warnings = [
    url.protocol !== 'https:' && insecure,
    url.hostname.includes('xn--') &&
      'This address has international characters (shown as Punycode, “xn--”), which can make a look-alike of another site.',
    Boolean(url.username || url.password) &&
      `What stands before the @ is not the site. This address leads to ${domain}.`,
    disguise !== undefined && `This looks like ${disguise}, but it belongs to ${domain}.`,
    host.isIp === true &&
      !isLoopback(url) &&
      'This is a bare IP address, which says nothing about who runs it.',
  ];
  return {
    pieces: [url.href.slice(0, start), domain, url.href.slice(start + domain.length)],
    warnings: warnings.filter((warning) => warning !== false),
  };
}
