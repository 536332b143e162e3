// Finds the skills among the files of a folder or a zip. Nothing is written until the person has reviewed them.
import { readFile, stat } from 'node:fs/promises';
import { basename, join, posix } from 'node:path';
import { messageOf, Problem } from '#shared/base/failure';
import { LIMITS } from '#shared/base/limits';
import { SKILL_FILE, type SkillProposal } from '#shared/chat/skills';
import { formatBytes, formatNumber } from '#shared/text/format';
import { decodeText } from '../../base/text';
import { isZip, listZip } from '../../content/documents/zip';
import { readSkillText } from '../../context/skills/front-matter';
import { filesIn } from '../../context/skills/on-disk';
import { asName, described, limitsOf } from '../../context/skills/skill';

export interface GivenFile {
  path: string;
  bytes: Uint8Array;
}

export interface Arrival extends Omit<SkillProposal['skills'][number], 'replaces'> {
  contents: GivenFile[];
}

interface Listed {
  path: string;
  size: number;
  read: () => Promise<Uint8Array>;
}

/** Hidden files are no part of a skill, and neither is what macOS adds to a zip. */
const isWanted = ({ path }: Listed): boolean =>
  !path.split('/').some((part) => /^\.[^.]|^__MACOSX$/.test(part));

const sizeOf = (files: Listed[]): number => files.reduce((sum, { size }) => sum + size, 0);

function refuseIfMany(files: Listed[], most: number, mostBytes: number, what: string): void {
  if (files.length > most)
    throw new Problem(
      `${what} has ${formatNumber(files.length)} files, and the limit is ${formatNumber(most)}.`,
    );
  if (sizeOf(files) > mostBytes)
    throw new Problem(
      `${what} takes ${formatBytes(sizeOf(files))}, and the limit is ${formatBytes(mostBytes)}.`,
    );
}

async function arrivalOf(folder: string, files: Listed[]): Promise<Arrival> {
  const listed = files.map(({ path, size }) => ({ path, size }));
  let text: string | undefined;
  try {
    refuseIfMany(files, LIMITS.skillFiles, LIMITS.skillBytes, 'It');
    const contents: GivenFile[] = [];
    for (const { path, read } of files) contents.push({ path, bytes: await read() });
    const bytes = contents.find(({ path }) => path === SKILL_FILE)?.bytes ?? new Uint8Array();
    text = decodeText(bytes);
    const parsed = readSkillText(bytes);
    return {
      name: described(parsed, folder).ownName,
      text,
      files: listed,
      limits: limitsOf(parsed.fields, listed, parsed.body),
      contents,
    };
  } catch (error) {
    return {
      name: asName(folder),
      text,
      files: listed.slice(0, LIMITS.skillFiles),
      limits: [],
      contents: [],
      problem: messageOf(error),
    };
  }
}

async function arrivalsIn(name: string, given: Listed[]): Promise<Arrival[]> {
  const files = given
    .map((file) => ({
      ...file,
      path: posix.normalize(file.path.replaceAll('\\', '/')).replace(/(^|\/)skill\.md$/i, `$1${SKILL_FILE}`),
    }))
    .filter(isWanted);
  refuseIfMany(files, LIMITS.addedSkillFiles, LIMITS.addedSkillBytes, name);
  const escaping = files.find(({ path }) => /^(\/|\.\.\/|[a-z]:)/i.test(path));
  if (escaping) throw new Problem(`${name} holds a path that leads outside it: ${escaping.path}`);
  const roots = files
    .filter(({ path }) => posix.basename(path) === SKILL_FILE)
    .map(({ path }) => path.slice(0, -SKILL_FILE.length))
    .sort();
  if (roots.length === 0) throw new Problem(`${name} has no ${SKILL_FILE}, so it is not a skill.`);
  const arrivals: Arrival[] = [];
  // A SKILL.md inside another skill is one of that skill's files.
  for (const root of roots.filter((one) => !roots.some((other) => other !== one && one.startsWith(other)))) {
    const own = files
      .filter(({ path }) => path.startsWith(root))
      .map((file) => ({ ...file, path: file.path.slice(root.length) }));
    const arrival = await arrivalOf(posix.basename(root) || name.replace(/\.(zip|skill)$/i, ''), own);
    const isTwice = arrivals.some((other) => other.name === arrival.name);
    arrivals.push(isTwice ? { ...arrival, problem: 'Another skill here has the same name.' } : arrival);
  }
  return arrivals;
}

/** What was dropped: the files of a folder, or one zip. */
export async function arrivalsAmong(name: string, files: GivenFile[]): Promise<Arrival[]> {
  const [only, other] = files;
  if (!only || other || !isZip(only.bytes))
    return arrivalsIn(
      name,
      files.map(({ path, bytes }) => ({ path, size: bytes.length, read: () => Promise.resolve(bytes) })),
    );
  const entries = await listZip(only.bytes).catch(() => Promise.reject(new Problem(`${name} is damaged.`)));
  if (entries.some(({ canUnpack }) => !canUnpack))
    throw new Problem(`${name} has a password, or is packed in a way that Trefoil cannot read.`);
  return arrivalsIn(
    name,
    entries.map((entry) => ({ path: entry.path, size: entry.size, read: () => entry.unpack() })),
  );
}

export async function arrivalsAt(path: string): Promise<Arrival[]> {
  const name = basename(path);
  const stats = await stat(path);
  if (stats.isFile()) {
    if (stats.size > LIMITS.addedSkillBytes)
      throw new Problem(`${name} is larger than ${formatBytes(LIMITS.addedSkillBytes)}.`);
    return arrivalsAmong(name, [{ path: name, bytes: await readFile(path) }]);
  }
  const found = await filesIn(path);
  return arrivalsIn(
    name,
    found.map((file) => ({ ...file, read: () => readFile(join(path, file.path)) })),
  );
}
