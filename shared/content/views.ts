export const VIEW_SCHEME = 'trefoil-view';
export const VIEW_TYPE = 'text/html;profile=mcp-app';

/** A server's interactive view, while it is open. */
export interface OpenView {
  id: string;
  url: string;
  /** The addresses that it declared, and so may reach. */
  addresses: string[];
  /** As its resource declares them, if it does. */
  displayModes?: string[];
}

/** One of a chat's tables, or a query's result, as a chart is given it. */
export interface ChartTable {
  columns: string[];
  rows: (string | number | bigint | null)[][];
  /** False if there were more rows than the limit. */
  isComplete: boolean;
  /** About the table as a whole. A script’s query reports its own. */
  cautions?: string[];
}
