import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { ROOT } from './servers.ts';

const mcpb = (args, cwd) =>
  execFileSync(process.execPath, [join(ROOT, 'node_modules/@anthropic-ai/mcpb/dist/cli/cli.js'), ...args], {
    cwd,
    stdio: 'pipe',
  });

export const manifest = (more = {}) => ({
  manifest_version: '0.3',
  name: 'demo',
  version: '1.0.0',
  description: 'A server for the tests',
  author: { name: 'Ada' },
  server: {
    type: 'node',
    entry_point: 'index.js',
    mcp_config: { command: 'node', args: ['${__dirname}/index.js'] },
  },
  ...more,
});

/** A file is its text, or its text and its options in the zip. */
export function zipped(more, files = {}) {
  const entries = Object.entries({ 'manifest.json': JSON.stringify(manifest(more)), ...files });
  return Buffer.from(
    zipSync(
      Object.fromEntries(
        entries.map(([name, file]) => [
          name,
          Array.isArray(file) ? [strToU8(file[0]), file[1]] : strToU8(file),
        ]),
      ),
    ),
  );
}

function copyPackage(from, folder) {
  const to = join(folder, relative(ROOT, from));
  if (existsSync(join(to, 'package.json'))) return;
  cpSync(from, to, { recursive: true, filter: (path) => path !== join(from, 'node_modules') });
  for (const name of Object.keys(
    JSON.parse(readFileSync(join(from, 'package.json'), 'utf8')).dependencies ?? {},
  )) {
    let parent = from;
    while (parent.startsWith(ROOT) && !existsSync(join(parent, 'node_modules', name)))
      parent = join(parent, '..');
    copyPackage(join(parent, 'node_modules', name), folder);
  }
}

/** `server-memory` as it is published, which saves its graph beside its own script. */
export function packMemory(parent, version) {
  const folder = join(parent, 'memory-source');
  const server = 'node_modules/@modelcontextprotocol/server-memory';
  copyPackage(join(ROOT, server), folder);
  const entry = `${server}/dist/index.js`;
  const written = manifest({
    name: 'memory',
    version,
    server: {
      type: 'node',
      entry_point: entry,
      mcp_config: {
        command: 'node',
        args: [`\${__dirname}/${entry}`],
        env: { OWNER: '${user_config.owner}' },
      },
    },
    user_config: { owner: { type: 'string', title: 'Owner', description: 'Whose it is', default: 'Ada' } },
  });
  writeFileSync(join(folder, 'manifest.json'), JSON.stringify(written));
  const file = join(parent, 'memory.mcpb');
  mcpb(['pack', folder, file], parent);
  return file;
}

/** `server-filesystem` as it is published, with its dependencies, packed by the official tool. */
export function packFilesystem(parent) {
  const folder = join(parent, 'filesystem-source');
  const server = 'node_modules/@modelcontextprotocol/server-filesystem';
  copyPackage(join(ROOT, server), folder);
  const entry = `${server}/dist/index.js`;
  const written = manifest({
    name: 'files',
    display_name: 'Filesystem',
    tools: [{ name: 'read_text_file' }, { name: 'write_file' }],
    server: {
      type: 'node',
      entry_point: entry,
      mcp_config: {
        command: 'node',
        args: [`\${__dirname}/${entry}`, '${user_config.folders}'],
        env: { FILES_TOKEN: '${user_config.token}' },
      },
    },
    user_config: {
      folders: {
        type: 'directory',
        title: 'Folders',
        description: 'What it may read and change',
        multiple: true,
        required: true,
      },
      token: { type: 'string', title: 'Token', description: 'Kept as a secret', sensitive: true },
    },
  });
  writeFileSync(join(folder, 'manifest.json'), JSON.stringify(written));
  const file = join(parent, 'files.mcpb');
  mcpb(['pack', folder, file], parent);
  return file;
}
