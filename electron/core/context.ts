import { type Platform } from './platform';
import { ProjectDocuments } from '../context/documents/documents';
import type { ContentConverter } from '../content/converter';
import { Drafts } from '../context/drafts';
import { LiveAttachments } from '../context/live';
import { LocalFiles } from '../context/local-files';
import { PromptExpander } from '../context/prompts';
import { AttachmentReader } from '../context/reader';
import { Suggester } from '../context/suggest';
import type { Servers } from '../servers/servers';
import type { Basis } from './basis';

export interface ContextPart {
  reader: AttachmentReader;
  drafts: Drafts;
  prompts: PromptExpander;
  localFiles: LocalFiles;
  suggester: Suggester;
  live: LiveAttachments;
  documents: ProjectDocuments;
}

export function createContextPart(
  { store, scopeOf }: Basis,
  servers: Servers,
  converter: ContentConverter,
  { home, startProcess }: Pick<Platform, 'home' | 'startProcess'>,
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
    live: new LiveAttachments(servers, reader, store.blobs),
  };
}
