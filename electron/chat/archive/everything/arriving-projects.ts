import { existsSync } from 'node:fs';
import { basename, isAbsolute, join, sep, win32 } from 'node:path';
import { writeFile } from 'atomically';
import { messageOf, Problem } from '#shared/base/failure';
import { truncate } from '#shared/text/format';
import { LIMITS } from '#shared/base/limits';
import type { Pin, ProjectSetup } from '#shared/chat/projects';
import { isLooser } from '#shared/settings/settings';
import { CannotSave } from '../../../store/sqlite/faults';
import type { RecordOf } from '../records';
import type { TransferRun } from './run';

const isOwnFile = (pin: Pin): pin is Pin & { kind: 'file' } =>
  pin.kind === 'file' && !isAbsolute(pin.path) && !win32.isAbsolute(pin.path);

/** Someone else's archive could name any file here, so all that it does not hold itself waits for a yes. */
function proposedBy({
  pinned = [],
  folders = [],
  proposed,
}: Partial<ProjectSetup>): ProjectSetup['proposed'] {
  const outside = [...pinned.filter((pin) => !isOwnFile(pin)), ...(proposed?.pinned ?? [])];
  const all = {
    // Whatever the archive says, such a path is not marked as imported, which would hide it.
    pinned: outside.map((pin): Pin => (pin.kind === 'file' ? { kind: 'file', path: pin.path } : pin)),
    folders: [...folders, ...(proposed?.folders ?? [])],
  };
  return all.pinned.length + all.folders.length > 0 ? all : undefined;
}

/** Adds projects. One that is here already keeps what the person has made of it, and gains only new documents. */
export class ArrivingProjects {
  readonly #newFiles = new Set<string>();

  constructor(private readonly run: TransferRun) {}

  async addFile({ project, path, bytes }: RecordOf<'project-file'>): Promise<void> {
    const target = this.#ownPath(project, path);
    if (!target) this.run.skip(path, 'Its path leads outside its project’s folder.');
    if (!target || existsSync(target)) return;
    try {
      await writeFile(target, bytes, { fsyncWait: false, timeout: 0 });
      this.#newFiles.add(target);
    } catch (error) {
      throw new CannotSave(target, error);
    }
  }

  add({ id, setup }: RecordOf<'project'>): void {
    const { store, settings, report, skip } = this.run;
    const name = truncate(setup.name ?? '', LIMITS.titleChars);
    const existing = store.projects.find(id);
    const arriving = (setup.pinned ?? []).flatMap((pin): Pin[] => {
      if (!isOwnFile(pin)) return [];
      const path = this.#ownPath(id, pin.path);
      return path && (!existing || this.#newFiles.has(path)) ? [{ kind: 'file', path, imported: true }] : [];
    });
    const all = [...(existing?.pinned ?? []), ...arriving];
    const pinned = all.slice(0, LIMITS.attachmentsPerMessage);
    for (const pin of all.slice(pinned.length))
      skip(
        pin.kind === 'file' ? basename(pin.path) : pin.uri,
        `It is saved but not pinned: a project can pin ${pinned.length} files.`,
      );
    try {
      if (!existing) {
        const { mode = null } = setup;
        const isAllowed = mode && !isLooser(mode, settings.value.permissions.defaultMode);
        const proposed = proposedBy(setup);
        store.projects.create(
          {
            ...setup,
            name,
            pinned,
            folders: [],
            searched: [],
            skillFolders: [],
            proposed,
            mode: isAllowed ? mode : null,
          },
          id,
        );
        if (proposed) report.awaiting.push(id);
        report.projects++;
      } else if (arriving.length > 0 || (setup.instructions && !existing.instructions))
        store.projects.change(id, {
          pinned,
          instructions: existing.instructions || (setup.instructions ?? ''),
        });
    } catch (error) {
      if (!(error instanceof Problem) || error instanceof CannotSave) throw error;
      skip(name, messageOf(error));
    }
  }

  #ownPath(projectId: string, path: string): string | undefined {
    const folder = this.run.projectChats.folderOf(projectId);
    const target = join(folder, path);
    return target.startsWith(folder + sep) ? target : undefined;
  }
}
