import { z } from 'zod';
import type { ChangeSet, Restored } from '../chat/changes';
import type { DiffLine } from '../content/content';
import { chatId, id, returns } from './define';

const calls = { chatId, callIds: z.array(id) };
const direction = z.enum(['undo', 'redo']);

export const changeRequests = {
  'changes.ofCalls': returns<ChangeSet>()(calls),
  /** Of the reply that ends with this entry. */
  'changes.ofReply': returns<ChangeSet>()({ chatId, entryId: z.int() }),
  /** Of all that editing this message, or regenerating this reply, would leave behind. */
  'changes.leftBehind': returns<ChangeSet>()({ chatId, entryId: z.int() }),
  /** Null unless both versions are text. */
  'changes.compare': returns<DiffLine[] | null>()({
    ...calls,
    direction,
    path: z.string(),
    movedFrom: z.string().optional(),
  }),
  'changes.restore': returns<Restored>()({
    ...calls,
    direction,
    paths: z.array(z.string()).optional(),
    settlement: z.union([z.array(id), z.enum(['skip', 'merge'])]).optional(),
  }),
};
