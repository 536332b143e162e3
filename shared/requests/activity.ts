import { z } from 'zod';
import type { ActivityPage } from '../chat/activity';
import type { JsonObject } from '../json/json';
import { action, id, returns } from './define';

const filter = z.object({
  changesOnly: z.boolean(),
  since: z.number().optional(),
  until: z.number().optional(),
  server: z.string().optional(),
  project: id.optional(),
  words: z.string().max(200).optional(),
});

export const activityRequests = {
  'activity.list': returns<ActivityPage>()({
    filter,
    after: z.object({ at: z.number(), callId: id }).optional(),
  }),
  'activity.arguments': returns<JsonObject>()({ chatId: id, callId: id }),
  /** For a call that is in no chat, and so cannot be deleted with one. */
  'activity.eraseArguments': action({ chatId: id, callId: id }),
  'activity.save': action({ filter }),
};
