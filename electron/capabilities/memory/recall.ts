import { RECALL_TOOL } from '#shared/chat/memory';
import type { ToolDefinition } from '../../servers/catalog';
import type { ChatFacts, Tool } from '../../tools/capability';
import type { RecallServices } from './findings';

export const RECALL: ToolDefinition = {
  name: RECALL_TOOL,
  title: 'Search chats and documents',
  description:
    'Searches the user’s earlier chats, and the documents of a project that has any. Give `query` a few words that the text itself would hold; not all need match. `open` takes a hit’s id, and gives what is around it. With neither, it lists the latest chats.',
  inputSchema: {
    type: 'object',
    properties: { query: { type: 'string', maxLength: 1_000 }, open: { type: 'string' } },
  },
  labels: { readOnly: true, openWorld: false },
  meta: {},
};

export function recallTool(chat: ChatFacts, services: RecallServices): Tool {
  return {
    definition: RECALL,
    consent: 'like-a-server',
    run: async (args, { signal }) => (await import('./answer')).answer(args, chat, services, signal),
  };
}
