export const WEB_TOOLS = ['web_search', 'web_fetch'] as const;
/** A tool that the API runs itself. */
export type WebTool = (typeof WEB_TOOLS)[number];

export const WEB_TOOL_WORDS: Record<WebTool, string> = {
  web_search: 'Searching the web',
  web_fetch: 'Fetching pages',
};

export interface Source {
  /** Empty unless it is known, and is an address on the web. */
  url: string;
  title: string;
  /** The words that were cited. */
  quote?: string;
}

/** The sources of the words that end at `end` in a text. */
export interface Citation {
  end: number;
  sources: Source[];
}

/** One search or fetch. */
export interface WebStep {
  type: 'web';
  tool: WebTool;
  /** The query, or the address. */
  target: string;
  state: 'running' | 'done' | 'failed' | 'unfinished';
  error?: string;
  sources: Source[];
}

/** The composer's switch. */
export interface WebChoice {
  on: boolean;
  /** False when rules leave nothing to switch on. */
  isUsable: boolean;
  /** What the person's rules turn off, as sentences. */
  limits: string[];
}

export const siteOf = ({ url, title }: Source): string =>
  URL.parse(url)?.hostname.replace(/^www\./, '') ?? title;
