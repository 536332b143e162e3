import { createHash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { use } from '../model/double.ts';
import { NODE, ROOT } from './servers.ts';

export const skillText = (name, body, more = '') =>
  `---\nname: ${name}\ndescription: About ${name}\n${more}---\n${body}`;

export const load = (name, file?) => use('trefoil_skill', { name, file });

export function writeFiles(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

export const skilled = (folder) => ({ command: NODE, args: [join(ROOT, 'e2e/servers/skilled.mjs'), folder] });

/** What a scripted server needs in order to serve one skill. `instead` replaces files after they are listed. */
export function served(name, files, { instead = {}, ...entry } = {}) {
  const uriOf = (path) => `skill://${name}/${path}`;
  const listed = Object.entries(files).map(([path, text]) => ({
    uri: uriOf(path),
    digest: `sha256:${createHash('sha256').update(text).digest('hex')}`,
    size: Buffer.byteLength(text),
  }));
  const frontmatter = { name, description: `About ${name}` };
  return {
    skills: [{ uri: uriOf('SKILL.md'), frontmatter, resources: listed, ...entry }],
    resources: Object.entries({ ...files, ...instead }).map(([path, text]) => ({
      uri: uriOf(path),
      name: path,
      does: { result: { contents: [{ uri: uriOf(path), text }] } },
    })),
  };
}
