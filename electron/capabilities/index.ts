import type { SkillLoader } from '../context/skills/loader';
import type { Skills } from '../context/skills/skills';
import type { ProjectDocuments } from '../context/documents/documents';
import type { ContentConverter } from '../content/converter';
import type { Tables } from '../content/tables/tables';
import type { Servers } from '../servers/servers';
import type { Calls } from '../store/calls';
import type { Settings } from '../store/settings/settings';
import type { Store } from '../store/store';
import type { Capability } from '../tools/capability';
import { files } from './files';
import { documentSearch, memory } from './memory';
import { outputs } from './outputs';
import { resources } from './resources';
import { scripts } from './scripts';
import type { StartScript } from './scripts/process';
import { skills } from './skills';
import { tables } from './tables';
import { toolSearch } from './tool-search';

/** What a capability can be built from. Each names only the parts that it uses. */
export interface Services {
  calls: Calls;
  servers: Servers;
  settings: Settings;
  store: Store;
  tables: Tables;
  converter: ContentConverter;
  documents: ProjectDocuments;
  skills: Skills;
  skillLoader: SkillLoader;
  startScript: StartScript;
}

export type CapabilityList = ((services: Services) => Capability)[];

/** All that Trefoil itself offers Claude, in the order in which Claude gets the tools. */
export const CAPABILITIES: CapabilityList = [
  files,
  scripts,
  memory,
  documentSearch,
  skills,
  toolSearch,
  resources,
  outputs,
  tables,
];
