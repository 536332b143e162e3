import { hasDocuments } from '#shared/chat/projects';
import type { Capability, ChatFacts } from '../../tools/capability';
import type { RecallServices } from './findings';
import { RECALL, recallTool } from './recall';
import { REMEMBER, rememberTool } from './remember';

const aboutDocuments = ({ scope }: ChatFacts): string =>
  hasDocuments(scope.project)
    ? `This project has documents. Search them with ${RECALL.name} when a question may bear on them.`
    : '';

/** Notes that last from chat to chat, and a search of old chats and the project's documents. */
export function memory(services: RecallServices): Capability {
  return {
    name: 'Memory',
    feature: 'memory',
    definitions: [REMEMBER, RECALL],
    tools: (chat) => [rememberTool(chat, services.store), recallTool(chat, services)],
    guidance: aboutDocuments,
  };
}

/** A chat that is out of memory can still search its project's documents. */
export function documentSearch(services: RecallServices): Capability {
  return {
    name: 'Documents',
    definitions: [],
    tools: (chat) =>
      !chat.scope.uses('memory') && hasDocuments(chat.scope.project) ? [recallTool(chat, services)] : [],
    guidance: (chat) => (chat.scope.uses('memory') ? '' : aboutDocuments(chat)),
  };
}
