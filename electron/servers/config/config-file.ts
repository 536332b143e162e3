import { Problem } from '#shared/base/failure';
import { asArray, asObject, asString, isObject, type JsonObject } from '#shared/json/json';
import { interpretServer, looksLikeServer, plainKey, type ServerConfig } from './server-config';

export interface ConfigFile {
  configs: ServerConfig[];
  /** Each server's entry, as it is written. */
  entries: Map<string, unknown>;
  /** What VS Code's `inputs` say of each `${input:id}`. */
  inputs: Map<string, string>;
}

export const NO_SERVERS: ConfigFile = { configs: [], entries: new Map(), inputs: new Map() };

const isSection = (key: string): boolean => /^(mcp)?servers?$/.test(plainKey(key));
const isComment = (key: string, value: unknown): boolean =>
  /^(\/\/|#|[_$]?comment)/.test(key) && !isObject(value);

/** Each object of servers in a file, with its place. VS Code's settings keep theirs under `mcp`. */
export function sectionsOf(json: JsonObject): { path: string[]; servers: [string, unknown][] }[] {
  const within = (parent: JsonObject, above: string[]): ReturnType<typeof sectionsOf> =>
    Object.entries(parent).flatMap(([key, value]) => {
      if (!isSection(key) || value === null) return [];
      if (!isObject(value)) throw new Problem(`"${key}" must be an object of names and entries.`);
      return [
        { path: [...above, key], servers: Object.entries(value).filter((pair) => !isComment(...pair)) },
      ];
    });
  return [...within(json, []), ...within(asObject(json.mcp), ['mcp'])];
}

export function interpretConfigFile(json: JsonObject): ConfigFile {
  const sections = sectionsOf(json);
  const configs = sections.flatMap(({ path, servers }) =>
    servers.map(([name, raw]) => interpretServer(name, raw, path)),
  );
  for (const [name, [first, second]] of Map.groupBy(configs, (config) => config.name)) {
    if (first && second)
      throw new Problem(
        `"${name}" is under both "${first.path[0] ?? ''}" and "${second.path[0] ?? ''}". Keep one.`,
      );
  }
  const holdsServers = (key: string): boolean =>
    sections.length === 0 && Object.values(asObject(json[key])).some(looksLikeServer);
  const stray = Object.keys(json).find(
    (key) => !isSection(key) && (looksLikeServer(json[key]) || holdsServers(key)),
  );
  if (stray !== undefined)
    throw new Problem(`what is under "${stray}" looks like a server, but it is outside "mcpServers".`);
  const inputs = asArray(json.inputs ?? asObject(json.mcp).inputs).map(asObject);
  return {
    configs,
    entries: new Map(sections.flatMap(({ servers }) => servers)),
    inputs: new Map(inputs.map(({ id, description }) => [String(id), asString(description) ?? ''])),
  };
}
