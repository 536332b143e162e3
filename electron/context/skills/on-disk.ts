import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { messageOf, Problem } from '#shared/base/failure';
import { LIMITS } from '#shared/base/limits';
import { SKILL_FILE, type SkillFile } from '#shared/chat/skills';
import { asName, described, type Skill, type SkillSource } from './skill';

export type Place = Pick<Skill, 'kind' | 'origin' | 'prefix'> & { folder: string };

async function readInside(folder: string, path: string): Promise<Buffer> {
  const missing = new Problem(
    path === SKILL_FILE
      ? `It is no skill. A skill is a folder with ${SKILL_FILE} at its top, spelt in just that case.`
      : `The skill has no file ${path}.`,
  );
  if (path.split(/[/\\]/).some((part) => part.startsWith('.'))) throw missing;
  const real = await realpath(join(folder, path)).catch(() => Promise.reject(missing));
  // SKILL.md itself may be a link, as when it is kept with someone's other settings.
  if (path !== SKILL_FILE && !real.startsWith((await realpath(folder)) + sep))
    throw new Problem(`${path} is a link that leaves the skill.`);
  const stats = await stat(real);
  if (!stats.isFile()) throw missing;
  if (stats.size > LIMITS.skillBytes) throw new Problem(`${path} is larger than 16 MiB, which is the limit.`);
  return readFile(real);
}

export async function filesIn(folder: string): Promise<SkillFile[]> {
  const { globby } = await import('globby');
  const found = await globby('**', {
    cwd: folder,
    stats: true,
    followSymbolicLinks: false,
    suppressErrors: true,
    ignore: ['**/node_modules'],
  });
  return found.map(({ path, stats }) => ({ path, size: stats?.size ?? 0 }));
}

function sourceOf(folder: string): SkillSource {
  return {
    files: async () => (await filesIn(folder)).sort((a, b) => a.path.localeCompare(b.path)),
    read: (path) => readInside(folder, path),
    text: async () => (await import('./front-matter')).readSkillText(await readInside(folder, SKILL_FILE)),
  };
}

const UNREAD = { fields: {}, body: '' };

async function skillAt({ folder: parent, ...place }: Place, name: string): Promise<Skill> {
  const root = join(parent, name);
  const source = sourceOf(root);
  const where = {
    ...place,
    key: place.kind === 'own' ? `own/${name}` : root,
    root,
    name: '',
    open: () => source,
  };
  try {
    const text = await source.text();
    if (!text.body && !text.fields.description) throw new Problem(`${SKILL_FILE} is empty.`);
    const about = described(text, name);
    return {
      ...where,
      ...about,
      remark: about.ownName === asName(name) ? undefined : `Its folder has another name, ${name}.`,
    };
  } catch (error) {
    return { ...where, ...described(UNREAD, name), problem: messageOf(error) };
  }
}

/** The skills in one folder. A file is parsed again only when it has changed. */
export class SkillFolder {
  skills: Skill[] = [];
  #known = new Map<string, { stamp: string; skill: Skill }>();

  constructor(private readonly place: Place) {}

  /** True if anything has changed. What is there but is no skill is listed with the reason. */
  async refresh(): Promise<boolean> {
    const { folder, kind } = this.place;
    const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
    const names = entries
      .filter((entry) => !entry.name.startsWith('.') && (!entry.isFile() || kind === 'own'))
      .map(({ name }) => name);
    const read = async (name: string): Promise<[string, { stamp: string; skill: Skill }]> => {
      const stats = await stat(join(folder, name, SKILL_FILE)).catch(() => undefined);
      const stamp = [stats?.size, stats?.mtimeMs, stats?.ctimeMs].join();
      const known = this.#known.get(name);
      return [name, known?.stamp === stamp ? known : { stamp, skill: await skillAt(this.place, name) }];
    };
    this.#known = new Map(await Promise.all(names.sort().map(read)));
    const before = this.skills;
    this.skills = [...this.#known.values()].map(({ skill }) => skill);
    return before.length !== this.skills.length || before.some((skill, at) => skill !== this.skills[at]);
  }
}
