import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Emitter } from '#shared/base/emitter';
import { hasDocuments, searchedIn } from '#shared/chat/projects';
import { sha256 } from '../../base/hash';
import { type StartProcess, WorkerJobs } from '../../base/workers/jobs';
import type { Projects } from '../../store/projects';
import type { IndexTools, ProjectIndex } from './project-index';

const THREAD = { memoryMb: 2_000, idleMs: 60_000 };

/** The indexes of projects' documents. Nothing is loaded until one is used. */
export class ProjectDocuments {
  readonly changed = new Emitter();
  readonly #indexes = new Map<string, Promise<ProjectIndex>>();
  readonly #folder: string;
  #tools?: Promise<IndexTools>;

  constructor(
    home: string,
    private readonly projects: Projects,
    private readonly startProcess: StartProcess,
  ) {
    this.#folder = join(home, 'indexes');
  }

  /** The project's index, holding nothing that is out of date. Undefined if it has nothing to search, and its index is then removed. */
  async of(projectId: string): Promise<ProjectIndex | undefined> {
    if (
      !hasDocuments(this.projects.find(projectId)) &&
      !this.#indexes.has(projectId) &&
      !existsSync(this.#pathOf(projectId))
    )
      return undefined;
    const index = await this.#open(projectId);
    const project = this.projects.find(projectId);
    if (project && hasDocuments(project)) return index.refresh(searchedIn(project)).then(() => index);
    await index.remove();
    return undefined;
  }

  /** The same, for a caller that does not wait. A failure is met again, and reported, by the next use. */
  refreshSoon(projectId?: string): void {
    if (projectId !== undefined) this.of(projectId).catch(() => undefined);
  }

  /** As it stands, without a look at the disk. */
  peek(projectId: string): Promise<ProjectIndex> | undefined {
    return this.#indexes.get(projectId);
  }

  async rebuild(projectId: string): Promise<void> {
    await (await this.#open(projectId)).remove();
    await this.of(projectId);
  }

  async close(): Promise<void> {
    for (const index of this.#indexes.values()) (await index).stop();
    (await this.#tools)?.jobs.close();
  }

  #pathOf(projectId: string): string {
    return join(this.#folder, `${sha256(projectId).slice(0, 32)}.db`);
  }

  #open(projectId: string): Promise<ProjectIndex> {
    const opening =
      this.#indexes.get(projectId) ??
      Promise.all([import('./project-index'), (this.#tools ??= this.#loadTools())]).then(
        ([{ ProjectIndex }, tools]) => new ProjectIndex(this.#pathOf(projectId), tools),
      );
    this.#indexes.set(projectId, opening);
    return opening;
  }

  async #loadTools(): Promise<IndexTools> {
    const [{ default: create }, { Extractor }] = await Promise.all([
      import('./index.worker?nodeWorker'),
      import('./extraction'),
    ]);
    const scratch = join(this.#folder, 'reading');
    // An exit may have left a copy of the file that was being read.
    rmSync(scratch, { recursive: true, force: true });
    return {
      jobs: new WorkerJobs(create, THREAD),
      extractor: new Extractor(scratch, this.startProcess),
      onChange: () => this.changed.emit(),
    };
  }
}
