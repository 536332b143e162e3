import { readFileSync, statSync } from 'node:fs';
import { basename, dirname, extname } from 'node:path';
import { Problem } from '#shared/base/failure';
import { formatBytes } from '#shared/text/format';
import { asObject } from '#shared/json/json';
import { LIMITS } from '#shared/base/limits';
import { parseJsonObject } from '#shared/json/jsonc';
import { decodeText } from '../../base/text';
import { serveJobs } from '../../base/workers/serve';
import { mapTexts } from '../config/variables';
import type { Found } from './found';
import { serversIn, serversInSections } from './snippets/dialects';
import { formatOf, parseDocument } from './snippets/documents';
import { PROJECT_FOLDER, withPlaceholders } from './snippets/placeholders';

const FORMATS: Record<string, ReturnType<typeof formatOf>> = {
  '.json': 'JSON',
  '.toml': 'TOML',
  '.yaml': 'YAML',
  '.yml': 'YAML',
};

/** Replaces other clients' variables for the project's folder with its path, since Trefoil does not define them. */
const inProject = (found: Found[], folder: string): Found[] =>
  mapTexts(found, (text) => text.replace(PROJECT_FOLDER, () => folder)) as Found[];

/** The project that a config file belongs to. A person's own settings belong to none. */
function projectOf(path: string, home: string): string | undefined {
  const folder = dirname(path);
  if (/^(\.mcp|opencode)\.json$/.test(basename(path))) return folder;
  return basename(folder).startsWith('.') && dirname(folder) !== home ? dirname(folder) : undefined;
}

async function serversInFile({ path, home }: { path: string; home: string }): Promise<Found[]> {
  if (statSync(path).size > LIMITS.importFileBytes)
    throw new Problem(`it is larger than ${formatBytes(LIMITS.importFileBytes)}.`);
  const text = decodeText(readFileSync(path));
  const format = FORMATS[extname(path).toLowerCase()] ?? formatOf(text) ?? 'JSON';
  const { projects, ...json } = format === 'JSON' ? parseJsonObject(text) : await parseDocument(text, format);
  const isSettings = /^(settings|\.claude)\.json$/.test(basename(path));
  const own = isSettings ? serversInSections(json) : serversIn(json);
  const project = projectOf(path, home);
  return [
    ...(project === undefined ? own : inProject(own, project)),
    ...Object.entries(asObject(projects)).flatMap(([folder, settings]) =>
      inProject(serversInSections(asObject(settings)), folder),
    ),
  ].map(withPlaceholders);
}

const jobs = { serversInFile };
export type ImportJobs = typeof jobs;

serveJobs(jobs);
