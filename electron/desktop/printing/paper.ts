import type { Paper } from '#shared/requests/documents';

/** From the Unicode locale data. */
const LETTER_COUNTRIES = new Set('BZ CA CL CO CR GT MX NI PA PH PR SV US VE'.split(' '));

/** On Linux the paper has a setting of its own, which may differ from the language's country. */
export function paperFor(country: string, { LC_ALL, LC_PAPER }: NodeJS.ProcessEnv): Paper {
  const chosen = /_([A-Z]{2})\b/.exec([LC_ALL, LC_PAPER].find(Boolean) ?? '')?.[1];
  return LETTER_COUNTRIES.has(chosen ?? country) ? 'Letter' : 'A4';
}
