import { lstat, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { LIMITS } from '#shared/base/limits';
import type { InstructionFile } from '#shared/chat/memory';
import { decodeText } from '../../base/text';

const NAMES = ['CLAUDE.md', 'AGENTS.md'];

/** A link is passed over, since it could lead to any file. */
async function read(path: string): Promise<InstructionFile[]> {
  const stats = await lstat(path);
  if (!stats.isFile() || stats.size > LIMITS.projectInstructionChars) return [];
  const text = decodeText(await readFile(path)).trim();
  return text ? [{ path, text }] : [];
}

export async function instructionFilesIn(folders: string[]): Promise<InstructionFile[]> {
  const paths = folders.flatMap((folder) => NAMES.map((name) => join(folder, name)));
  return (await Promise.all(paths.map((path) => read(path).catch(() => [])))).flat();
}
