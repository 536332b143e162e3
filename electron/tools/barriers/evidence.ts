import type { JsonObject } from '#shared/json/json';
import type { ToolLabels } from '#shared/servers/servers';

/** All that is known of a failed call. A sandbox does not say what it refused, apart from some hosts. */
export interface Evidence {
  args: JsonObject;
  labels: ToolLabels;
  /** The server's own words for the failure. */
  error: string;
}
