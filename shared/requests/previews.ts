import { id, returns } from './define';

export const previewRequests = {
  /** Answers once this preview's frame is gone: with the reason if main ended it, and otherwise with null. */
  'preview.watch': returns<string | null>()({ id }),
};
