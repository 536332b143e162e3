import { randomUUID } from 'node:crypto';
import { Emitter } from '#shared/base/emitter';
import { Problem } from '#shared/base/failure';
import { formatNumber } from '#shared/text/format';
import { LIMITS } from '#shared/base/limits';
import type { Project, ProjectSetup } from '#shared/chat/projects';
import type { Database } from './sqlite/database';

const EMPTY: ProjectSetup = {
  name: '',
  instructions: '',
  servers: null,
  toolsOff: [],
  folders: [],
  pinned: [],
  model: null,
  mode: null,
};

interface Row {
  id: string;
  name: string;
  body: Omit<ProjectSetup, 'name'>;
}

const projectOf = ({ id, name, body }: Row): Project => ({ ...body, id, name });

/** The person's projects. */
export class Projects {
  readonly changed = new Emitter();

  constructor(private readonly database: Database) {}

  list(): Project[] {
    const all = this.database.all<Row>('SELECT * FROM projects').map(projectOf);
    return all.sort((a, b) => a.name.localeCompare(b.name));
  }

  find(id: string | undefined): Project | undefined {
    const row =
      id === undefined ? undefined : this.database.get<Row>('SELECT * FROM projects WHERE id = ?', id);
    return row && projectOf(row);
  }

  get(id: string): Project {
    const project = this.find(id);
    if (!project) throw new Problem('That project has been deleted.');
    return project;
  }

  /** An import gives the `id` that the project had, so that a second import finds it. */
  create(setup: Partial<ProjectSetup>, id: string = randomUUID()): string {
    this.#save(id, { ...EMPTY, ...setup });
    return id;
  }

  change(id: string, change: Partial<ProjectSetup>): void {
    const { id: same, ...setup } = this.get(id);
    this.#save(same, { ...setup, ...change });
  }

  /** Its chats stay, outside any project. */
  delete(id: string): void {
    this.database.run('DELETE FROM projects WHERE id = ?', id);
    this.database.afterCommit(() => this.changed.emit());
  }

  renameServer(from: string, to: string): void {
    const renamed = (server: string): string => (server === from ? to : server);
    for (const { id, servers, toolsOff, pinned } of this.list())
      this.change(id, {
        servers: servers?.map(renamed) ?? null,
        toolsOff: toolsOff.map((off) => ({ ...off, server: renamed(off.server) })),
        pinned: pinned.map((pin) => (pin.kind === 'file' ? pin : { ...pin, server: renamed(pin.server) })),
      });
  }

  replaceProvider(from: string, to: string): void {
    for (const { id, model } of this.list())
      if (model?.provider === from) this.change(id, { model: { ...model, provider: to } });
  }

  #save(id: string, { name: typed, ...setup }: ProjectSetup): void {
    const name = typed.toWellFormed().replace(/\s+/g, ' ').trim();
    if (name === '' || name.length > LIMITS.titleChars)
      throw new Problem(`A project’s name must be 1 to ${LIMITS.titleChars} characters long.`);
    if (setup.instructions.length > LIMITS.projectInstructionChars)
      throw new Problem(
        `Instructions can be at most ${formatNumber(LIMITS.projectInstructionChars)} characters long. Pin a longer text as a file.`,
      );
    this.database.run(
      'INSERT INTO projects VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET name = ?2, body = ?3',
      id,
      name,
      setup,
    );
    this.database.afterCommit(() => this.changed.emit());
  }
}
