import type { HandlersOf } from '#shared/contract';
import type { ToolPart } from '../../../core/tools';
import type { FileDialogs } from '../file-dialogs';

const NAME = 'table.xlsx';

export function workbookHandlers({
  tools: { tables },
  dialogs,
}: {
  tools: ToolPart;
  dialogs: FileDialogs;
}): HandlersOf<'workbook'> {
  return {
    'workbook.saveCells': async ({ cells }) => {
      const path = await dialogs.pickTarget(NAME);
      if (path) await tables.saveCellsAsExcel(cells, path);
    },
    'workbook.saveQuery': async ({ chatId, sql, order }) => {
      const path = await dialogs.pickTarget(NAME);
      if (path) await tables.saveAsExcel({ chatId }, sql, path, order);
    },
  };
}
