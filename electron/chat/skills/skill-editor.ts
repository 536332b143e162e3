import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { writeFile } from 'atomically';
import { stringify } from 'yaml';
import { Problem } from '#shared/base/failure';
import { SKILL_FILE, type SkillProposal } from '#shared/chat/skills';
import { RUN_TOOL } from '#shared/scripts/script';
import { count } from '#shared/text/format';
import { decodeText } from '../../base/text';
import { withoutPlaceholders } from '../../context/skills/arguments';
import { asName } from '../../context/skills/skill';
import type { Skills } from '../../context/skills/skills';
import { fenced } from '../archive/fence';
import type { Organiser } from '../organiser';
import type { Arrival, GivenFile } from './arrivals';

/** What the person does to their own skills. Each change can be undone for a while. */
export class SkillEditor {
  /** Holds skills on their way in or out. Being hidden, it is never listed. */
  readonly #aside: string;
  #proposed?: { id: string; arrivals: Arrival[] };

  constructor(
    private readonly skills: Skills,
    private readonly organiser: Organiser,
  ) {
    this.#aside = join(skills.ownFolder, '.aside');
    // An exit may have left some.
    rmSync(this.#aside, { recursive: true, force: true });
  }

  propose(arrivals: Arrival[]): SkillProposal {
    const { id } = (this.#proposed = { id: randomUUID(), arrivals });
    return {
      id,
      skills: arrivals.map(({ contents, ...shown }) => ({
        ...shown,
        replaces: existsSync(this.#folderOf(shown.name)),
      })),
    };
  }

  async accept(id: string): Promise<void> {
    const proposed = this.#proposed;
    if (proposed?.id !== id) return;
    this.#proposed = undefined;
    await this.#install(proposed.arrivals.filter(({ problem }) => !problem));
  }

  /** From a document's text, or from a script's code. */
  async create(given: { name: string; description: string; text: string; isScript: boolean }): Promise<void> {
    const name = asName(given.name);
    const description = given.description.trim();
    if (!name) throw new Problem('Give it a name with a letter or a digit in it.');
    if (!description) throw new Problem('Say when it should be used, since the model chooses by that.');
    if (existsSync(this.#folderOf(name))) throw new Problem(`You have a skill called ${name} already.`);
    const body = given.isScript
      ? `This script did the job once. Adapt its names, tables and dates to the request, and run it with ${RUN_TOOL}.\n\n${fenced(given.text, 'js')}`
      : given.text.replace(/^---\r?\n[\w-]+:[^]*?\n---\r?\n/, '');
    const text = `---\n${stringify({ name, description }, { lineWidth: 0 })}---\n\n${withoutPlaceholders(body.trim())}\n`;
    await this.#install([{ name, contents: [{ path: SKILL_FILE, bytes: Buffer.from(text) }] }]);
  }

  /** `base` is the text that it was typed over. */
  async write(key: string, text: string, base: string): Promise<void> {
    const path = join(this.#own(key).root, SKILL_FILE);
    if (decodeText(await readFile(path)) !== base)
      throw new Problem(`Another program has changed ${SKILL_FILE}, so nothing was saved.`);
    await writeFile(path, text);
    await this.skills.refresh();
  }

  async remove(key: string): Promise<void> {
    const { root, name } = this.#own(key);
    if (existsSync(root)) await this.#swap(`Removed the skill ${name}`, [[root, this.#newPlace()]]);
  }

  #own(key: string): { root: string; name: string } {
    const skill = this.skills.get(key);
    if (skill.kind !== 'own') throw new Problem('Only your own skills can be changed here.');
    return skill;
  }

  #folderOf(name: string): string {
    return join(this.skills.ownFolder, name);
  }

  #newPlace(): string {
    mkdirSync(this.#aside, { recursive: true });
    return join(this.#aside, randomUUID());
  }

  /** Each is written aside first, so that a skill is there whole or not at all. */
  async #install(arrivals: { name: string; contents: GivenFile[] }[]): Promise<void> {
    const pairs: [string, string][] = [];
    for (const { name, contents } of arrivals) {
      const aside = this.#newPlace();
      for (const { path, bytes } of contents) await writeFile(join(aside, path), bytes, { fsync: false });
      pairs.push([this.#folderOf(name), aside]);
    }
    await this.#swap(
      arrivals.length === 1
        ? `Added the skill ${arrivals[0]?.name ?? ''}`
        : `Added ${count(arrivals.length, 'skill')}`,
      pairs,
    );
  }

  /** Exchanges each skill's folder with one that is aside. Either may be missing, and doing it again undoes it. */
  async #swap(description: string, pairs: [folder: string, aside: string][]): Promise<void> {
    const exchange = (): void => {
      for (const [folder, aside] of pairs) {
        const between = this.#newPlace();
        for (const [from, to] of [
          [folder, between],
          [aside, folder],
          [between, aside],
        ] as const)
          if (existsSync(from)) renameSync(from, to);
      }
    };
    exchange();
    this.organiser.offerUndo({
      description,
      undo: () => {
        exchange();
        void this.skills.refresh();
      },
      finish: () =>
        pairs.forEach(([, aside]) => void rm(aside, { recursive: true, force: true }).catch(() => undefined)),
    });
    await this.skills.refresh();
  }
}
