import type { Listing } from '#shared/servers/catalogue';
import { Problem } from '#shared/base/failure';
import { truncate } from '#shared/text/format';
import type { JsonObject } from '#shared/json/json';
import { readServerJson } from './server-json';
import { toConfig } from './to-config';

/** How a server.json shows among search results. One that cannot be added says why. */
export function listingOf(json: JsonObject & { name: string }): Listing {
  const { name, title, description } = json;
  const shown = {
    name: truncate(name, 200),
    title: truncate(typeof title === 'string' && title ? title : name, 100),
    description: truncate(typeof description === 'string' ? description : '', 300),
  };
  try {
    return { ...shown, needs: toConfig(readServerJson(json)).needs, json: JSON.stringify(json) };
  } catch (error) {
    if (error instanceof Problem) return { ...shown, needs: truncate(error.message, 400) };
    throw error;
  }
}
