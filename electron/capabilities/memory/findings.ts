import type { Recalled } from '#shared/chat/memory';
import type { ProjectDocuments } from '../../context/documents/documents';
import type { Store } from '../../store/store';

export interface RecallServices {
  store: Store;
  documents: ProjectDocuments;
}

/** What a search or an opening gives: text for Claude, and for the person, what was read. */
export interface Findings {
  texts: string[];
  recalled: Recalled[];
}
