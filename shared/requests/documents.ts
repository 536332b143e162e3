import { z } from 'zod';
import { returns } from './define';

export type Paper = 'A4' | 'Letter';

/** Without its extension. */
const name = z.string();

/** Those that save give false if the person cancelled. */
export const documentRequests = {
  'documents.paper': returns<Paper>()({}),
  'documents.saveWord': returns<boolean>()({ name, bytes: z.instanceof(Uint8Array) }),
  'documents.savePdf': returns<boolean>()({ name, html: z.string() }),
};
