import { z } from 'zod';
import { action, chatId } from './define';

export const workbookRequests = {
  /** `cells` is the JSON of the heading and the rows. As one string, it costs main nothing to check and pass on. */
  'workbook.saveCells': action({ cells: z.string() }),
  /** `order` lists the indexes of all the rows, if the person has sorted them. */
  'workbook.saveQuery': action({ chatId, sql: z.string(), order: z.array(z.int().min(0)).optional() }),
};
