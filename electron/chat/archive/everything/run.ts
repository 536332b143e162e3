import type { Transfer } from '#shared/chat/archive';
import type { Drafts } from '../../../context/drafts';
import type { Settings } from '../../../store/settings/settings';
import type { Store } from '../../../store/store';
import type { Organiser } from '../../organiser';
import type { ProjectChats } from '../../projects/project-chats';

export interface TransferNeeds {
  store: Store;
  settings: Settings;
  drafts: Drafts;
  organiser: Organiser;
  projectChats: ProjectChats;
}

/** What one import or export works with. */
export interface TransferRun extends TransferNeeds {
  signal: AbortSignal;
  report: Transfer;
  skip: (name: string, reason: string) => void;
}
