import { homedir } from 'node:os';
import { SkillLoader } from '../context/skills/loader';
import { Skills } from '../context/skills/skills';
import { ProjectDocuments } from '../context/documents/documents';
import type { ContentConverter } from '../content/converter';
import { Drafts } from '../context/drafts';
import { LiveAttachments } from '../context/live';
import { LocalFiles } from '../context/local-files';
import { PromptExpander } from '../context/prompts';
import { AttachmentReader } from '../context/reader';
import { Suggester } from '../context/suggest';
import type { ServerPart } from './servers';
import type { Platform } from './platform';
import type { Basis } from './basis';

export interface ContextPart {
  reader: AttachmentReader;
  drafts: Drafts;
  prompts: PromptExpander;
  localFiles: LocalFiles;
  suggester: Suggester;
  live: LiveAttachments;
  documents: ProjectDocuments;
  skills: Skills;
  skillLoader: SkillLoader;
}

export function createContextPart(
  { store, settings, scopeOf }: Basis,
  { servers, questions }: ServerPart,
  converter: ContentConverter,
  { home, env, startProcess }: Platform,
): ContextPart {
  const reader = new AttachmentReader(servers, converter, store, scopeOf);
  const localFiles = new LocalFiles();
  return {
    reader,
    drafts: new Drafts(store.unsent, reader, servers, scopeOf),
    prompts: new PromptExpander(servers, converter, scopeOf),
    localFiles,
    suggester: new Suggester(servers, localFiles, store),
    documents: new ProjectDocuments(home, store.projects, startProcess),
    skills: new Skills(home, env.HOME ?? homedir(), settings, servers),
    skillLoader: new SkillLoader(servers, questions, store.skillGrants, converter),
    live: new LiveAttachments(servers, reader, store.blobs),
  };
}
