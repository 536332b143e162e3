import { use } from '../model/double.ts';
import { search } from '../model/web.ts';

/** What the double replies, to stand in for the live API. */
export const LIVE_SCRIPT = [
  use('mcp__notebook__search_notes', { query: 'welcome' }),
  'Found.',
  { thinking: 'Sieving.', text: '10' },
  'Word.',
  { blocks: search('MCP', [{ url: 'https://example.org/', title: 'MCP' }]), text: 'The latest.' },
  'Quince.',
];
