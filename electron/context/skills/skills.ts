import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { Emitter } from '#shared/base/emitter';
import { Problem } from '#shared/base/failure';
import type { Project } from '#shared/chat/projects';
import type { SkillSummary } from '#shared/chat/skills';
import { expandHome } from '../../base/text';
import type { Servers } from '../../servers/servers';
import type { Settings } from '../../store/settings/settings';
import { BUILT_IN_SKILLS } from './built-in';
import { serverSkill } from './from-server';
import { withNames } from './naming';
import { type Place, SkillFolder } from './on-disk';
import type { Skill } from './skill';

/** The part of a chat's scope that bears on its skills. */
export interface SkillScope {
  project?: Project;
  sees: (server: string) => boolean;
  isOn: (server: string) => boolean;
  isSkillOn: (key: string) => boolean;
  /** A rule forbids reading this server's resources, which a skill's files are. */
  deniesReads: (server: string) => boolean;
}

/** Where other programs keep skills, in a home folder or a project's. */
const foldersIn = (parent: string): string[] =>
  ['.claude', '.agents'].map((name) => join(parent, name, 'skills'));

export const summaryOf = ({ prefix, root, server, open, ...summary }: Skill): SkillSummary => summary;

/** Every skill: Trefoil's own, those on the disk, and those that servers list. */
export class Skills {
  readonly changed = new Emitter();
  readonly ownFolder: string;
  readonly #folders = new Map<string, SkillFolder>();
  /** By project. Calls ask for the list many times, and it seldom changes. */
  readonly #named = new Map<string, Skill[]>();

  constructor(
    home: string,
    private readonly userHome: string,
    private readonly settings: Settings,
    private readonly servers: Servers,
  ) {
    this.ownFolder = join(home, 'skills');
    for (const source of [settings.changed, servers.changed, this.changed])
      source.on(() => this.#named.clear());
  }

  /** Other programs' folders that exist, for the project or else for every chat. Only their names are looked at. */
  offered(project?: Project): string[] {
    return (project?.folders ?? [this.userHome]).flatMap(foldersIn).filter((path) => existsSync(path));
  }

  /** Looks at what has changed on the disk. */
  async refresh(project?: Project): Promise<void> {
    const changes = await Promise.all(this.#foldersOf(project).map((folder) => folder.refresh()));
    if (changes.includes(true)) this.changed.emit();
  }

  /** Those that are switched off or cannot be read too. */
  all({ project, sees }: Pick<SkillScope, 'project' | 'sees'>): Skill[] {
    const connections = this.servers.ready.filter(({ name }) => sees(name));
    const key = [
      ...this.#placesOf(project).map(({ folder }) => folder),
      ...connections.map(({ name }) => name),
    ].join('\n');
    const named =
      this.#named.get(key) ??
      withNames(
        [
          ...BUILT_IN_SKILLS,
          ...this.#foldersOf(project).flatMap(({ skills }) => skills),
          ...connections.flatMap(({ name, catalog }) =>
            catalog.skills.map((entry) => serverSkill(this.servers, name, entry)),
          ),
        ],
        connections.flatMap(({ catalog }) => catalog.prompts),
      );
    this.#named.set(key, named);
    return named;
  }

  /** Those that a chat has a switch for. */
  switchableIn(scope: SkillScope): Skill[] {
    const isLeftOut = (key: string): boolean =>
      [this.settings.value.skillsOff, scope.project?.skillsOff].some((off) => off?.includes(key));
    return this.all(scope).filter(
      ({ key, problem, server }) =>
        !problem &&
        !isLeftOut(key) &&
        (!server || (scope.isOn(server.name) && !scope.deniesReads(server.name))),
    );
  }

  usableIn(scope: SkillScope): Skill[] {
    return this.switchableIn(scope).filter(({ key }) => scope.isSkillOn(key));
  }

  get(key: string, project?: Project): Skill {
    const skill = this.all({ project, sees: () => true }).find((one) => one.key === key);
    if (!skill) throw new Problem('That skill is no longer there.');
    return skill;
  }

  #placesOf(project?: Project): Place[] {
    const shared = this.settings.value.skillFolders.map(expandHome).map((folder): Place => ({
      folder,
      kind: 'folder',
      origin: folder,
      prefix: basename(dirname(folder)).replace(/^\.|\s/g, '') || 'folder',
    }));
    const inProject = (project?.folders ?? [])
      .flatMap(foldersIn)
      .filter((folder) => project?.skillFolders?.includes(folder));
    const places: Place[] = [
      { folder: this.ownFolder, kind: 'own', origin: 'Yours', prefix: 'own' },
      ...shared,
      ...inProject.map((folder): Place => ({ folder, kind: 'folder', origin: folder, prefix: 'project' })),
    ];
    return places.filter(({ folder }, at) => places.findIndex((other) => other.folder === folder) === at);
  }

  #foldersOf(project?: Project): SkillFolder[] {
    return this.#placesOf(project).map((place) => {
      const folder = this.#folders.get(place.folder) ?? new SkillFolder(place);
      this.#folders.set(place.folder, folder);
      return folder;
    });
  }
}
