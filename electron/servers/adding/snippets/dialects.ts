import { asArray, asObject, asString, asStrings, isObject, type JsonObject } from '#shared/json/json';
import type { SetupField } from '#shared/servers/setup';
import { isServerJson, readServerJson } from '../../catalogue/server-json';
import { toConfig } from '../../catalogue/to-config';
import { splitCommandLine } from '../../config/resolve';
import { looksLikeServer, plainKey } from '../../config/server-config';
import { isSecretName, mapTexts, referencesIn } from '../../config/variables';
import type { Found } from '../found';
import { launchOf } from './launch';

const DEEPEST_SECTION = 4;
const RENAMED = new Map(
  Object.entries({
    cmd: 'command',
    envs: 'env',
    environment: 'env',
    uri: 'url',
    http_headers: 'headers',
    working_directory: 'cwd',
  }),
);
const TOOL_FILTER = /^(enabled|disabled|include|exclude|available)tools$/;

const isEntry = (value: unknown): value is JsonObject =>
  looksLikeServer(value) ||
  ['cmd', 'uri', 'command'].some((key) => asObject(value)[key]) ||
  looksLikeServer(asObject(value).transport);

const merged = (...parts: unknown[]): JsonObject | undefined => {
  const entries = parts.flatMap((part) => Object.entries(asObject(part)));
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
};

/** Gemini's `$NAME`, Windows' `%NAME%`, opencode's `{env:NAME}` and Continue's `${{ secrets.NAME }}`. */
const withReferences = (value: unknown): unknown =>
  mapTexts(value, (text) =>
    text
      .replace(/\$\{\{\s*(?:secrets|inputs)\.([\w-]+)\s*\}\}/g, '$${input:$1}')
      .replace(
        /(?<!\$)\{env:(\w+)\}|(?<=^|[\s=:])(?:\$([A-Z_][A-Z\d_]+)(?![\w$])|%([A-Z_]{3}\w*)%)/g,
        '$${$1$2$3}',
      ),
  );

/** Zed nests the command, opencode lists it with its arguments, and Cursor's links give a whole line. */
function commandOf({ command, args, env }: JsonObject): JsonObject {
  if (isObject(command)) return { command: command.path, args: command.args, env: merged(env, command.env) };
  const isLine = typeof command === 'string' && /^[\w.-]+(=\S*)? +\S/.test(command);
  if (!isLine && !Array.isArray(command)) return {};
  const launch = launchOf(isLine ? splitCommandLine(command) : asArray(command).map(String));
  return { ...launch, args: [...launch.args, ...asArray(args)], env: merged(env, launch.env) };
}

/** Codex, Goose and Cline count seconds. */
function timeoutOf(entry: JsonObject): unknown {
  const countsSeconds = ['cmd', 'uri', 'autoApprove', 'alwaysAllow'].some((key) => key in entry);
  const seconds =
    entry.tool_timeout_sec ?? (countsSeconds && Number(entry.timeout) <= 3_600 && entry.timeout);
  return seconds ? Number(seconds) * 1_000 : entry.timeout;
}

/** VS Code keeps its sandbox's rules in the entry or beside the servers, and switches them on for each server. */
function sandboxOf(
  { sandbox, sandboxEnabled }: JsonObject,
  shared: unknown,
): { sandbox: unknown; notes: string[] } {
  const { filesystem, network } = asObject(sandbox ?? shared);
  if (sandboxEnabled !== true) return { sandbox: (filesystem ?? network) ? undefined : sandbox, notes: [] };
  const rules = merged(filesystem, network) ?? {};
  const denied = [rules.denyRead, rules.denyWrite, rules.deniedDomains].flatMap(asStrings);
  const note = `Its sandbox lists only what is allowed. Check that this leaves out what VS Code denied: ${denied.join(', ')}.`;
  return {
    sandbox: {
      read: asStrings(rules.allowRead),
      write: asStrings(rules.allowWrite),
      hosts: asStrings(rules.allowedDomains),
    },
    notes: denied.length > 0 ? [note] : [],
  };
}

/** Another client's entry in the form of mcp.json. */
function translate(written: JsonObject): JsonObject {
  const renamed = Object.entries(written).map(([key, value]) => [RENAMED.get(key) ?? key, value] as const);
  const { transport, requestOptions, env_vars, env_keys, env_http_headers, ...others } =
    Object.fromEntries(renamed);
  const { bearer_token_env_var: variable, bearer_token, authorization_token, ...rest } = others;
  const entry: JsonObject = { ...rest, ...(isObject(transport) ? transport : { transport }) };
  Object.assign(entry, commandOf(entry));
  const token =
    typeof variable === 'string' ? `\${${variable}}` : asString(bearer_token ?? authorization_token);
  const headers = merged(
    asObject(requestOptions).headers,
    ...Object.entries(asObject(env_http_headers)).map(([name, from]) => ({ [name]: `\${${String(from)}}` })),
    token && { Authorization: `Bearer ${token}` },
  );
  const env = merged(
    ...asStrings(env_vars).map((name) => ({ [name]: `\${${name}:-}` })),
    ...asStrings(env_keys).map((name) => ({ [name]: `\${input:${name}}` })),
  );
  if (headers) entry.headers = merged(headers, entry.headers);
  if (env) entry.env = merged(env, entry.env);
  if (entry.type === 'url') entry.type = 'http';
  if (typeof entry.oauth === 'boolean') entry.oauth = undefined;
  const config = {
    ...entry,
    timeout: timeoutOf(written),
    tool_timeout_sec: undefined,
    sandboxEnabled: undefined,
  };
  // A shell fills in the variables of its own script.
  const isScript = asArray(entry.args).some((word) => /^-l?c$/.test(String(word)));
  return { ...asObject(withReferences(config)), ...(isScript && { args: entry.args }) };
}

function fieldOf({ id, description, password, options, default: preset }: JsonObject): SetupField {
  const name = String(id);
  const choices = asArray(options).map((option) => asString(asObject(option).value) ?? String(option));
  const value = typeof preset === 'number' || typeof preset === 'boolean' ? String(preset) : asString(preset);
  return {
    id: name,
    label: name,
    description: asString(description),
    kind: password === true || (choices.length === 0 && isSecretName(name)) ? 'secret' : 'text',
    required: value !== '' && !/\boptional\b/i.test(asString(description) ?? ''),
    choices: choices.length > 0 ? choices : undefined,
    default: value ? [value] : undefined,
  };
}

function foundOf(name: string | undefined, written: unknown, file: JsonObject): Found {
  if (!isObject(written)) return { name, config: written };
  const { name: own, inputs, ...entry } = written;
  const { sandbox, notes } = sandboxOf(entry, file.sandbox);
  const config = { ...translate(entry), sandbox };
  const used = new Set(referencesIn(config).map((reference) => reference.name));
  const declared = asArray(inputs ?? file.inputs).map(asObject);
  const fields = declared.filter(({ id }) => used.delete(String(id))).map(fieldOf);
  for (const [key, tools] of Object.entries(entry))
    if (TOOL_FILTER.test(plainKey(key)) && asArray(tools).length > 0)
      notes.push(`Its "${key}" has no effect here. Switch tools off once it is added.`);
  return {
    name: name ?? asString(own),
    config,
    fields: fields.length > 0 ? fields : undefined,
    notes: notes.length > 0 ? notes : undefined,
  };
}

/** The servers under any client's name for its list of them, wherever in its settings that is. */
export function serversInSections(json: JsonObject, above = '', depth = 0): Found[] {
  return Object.entries(json).flatMap(([key, value]) => {
    const word = plainKey(key);
    const isSection =
      /(mcp|context)servers?$/.test(word) || (/^servers?$/.test(word) && /^(mcp)?$/.test(above));
    const entries = Array.isArray(value)
      ? value.map((entry: unknown) => [undefined, entry] as const)
      : Object.entries(asObject(value));
    // opencode and Goose keep other things beside their servers, and a comment may be written as a key.
    const servers = isSection
      ? entries.filter(([, entry]) => isObject(entry))
      : entries.filter(([, entry]) => /^(mcp|extensions)$/.test(word) && isEntry(entry));
    if (servers.length > 0) return servers.map(([name, entry]) => foundOf(name, entry, json));
    return depth < DEEPEST_SECTION ? serversInSections(asObject(value), word, depth + 1) : [];
  });
}

/** The servers in a whole config, in one entry, or in entries by name. */
export function serversIn(json: JsonObject): Found[] {
  if (isServerJson(json)) return [toConfig(readServerJson(json))];
  const listed = serversInSections(json);
  if (listed.length > 0) return listed;
  if (isEntry(json)) return [foundOf(undefined, json, {})];
  // A package's manifest has addresses too.
  const named = Object.entries(json).filter(([key]) => !/^(repository|author|bugs|funding)$/.test(key));
  return named.flatMap(([name, entry]) => (isEntry(entry) ? [foundOf(name, entry, json)] : []));
}
