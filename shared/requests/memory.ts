import { z } from 'zod';
import type { IndexStatus, InstructionFile } from '../chat/memory';
import { action, chatId, id, returns } from './define';

const project = { projectId: id };

export const memoryRequests = {
  /** `undoneIn` is the chat in which the person clicked Undo. */
  'memory.change': action({
    id,
    change: z
      .object({ text: z.string(), project: id.nullable(), state: z.enum(['kept', 'forgotten']) })
      .partial(),
    undoneIn: chatId.optional(),
  }),
  'memory.delete': action({ id }),
  'memory.attachChat': action({ chatId, from: chatId }),
  /** Has the index look at what has changed on the disk. */
  'memory.refreshIndex': action(project),
  'memory.rebuildIndex': action(project),
  'memory.indexStatus': returns<IndexStatus | null>()(project),
  'memory.openDocument': action({ ...project, path: z.string() }),
  'memory.instructionFiles': returns<InstructionFile[]>()(project),
};
