import { Download, FileSpreadsheet } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { stringifyJson } from '#shared/json/exact-json';
import { useChatId } from '../../state/app';
import { act, request } from '../../state/bridge';
import { showFailure } from '../../state/ui';
import { IconButton } from '../../ui/Button';
import { CopyButton } from '../../ui/CopyButton';

interface TableActionsProps {
  /** Gives the header and the rows, in the order shown. */
  cells: () => string[][];
  /** Where the table shows only some rows, the SQL that gives them all. */
  everyRow?: string;
  /** Where it shows all of a query's result, the SQL that gives the same rows with their types. */
  typedRows?: string;
  /** Gives the indexes of the rows, in the order shown. */
  order: () => number[];
}

export function TableActions({ cells, everyRow: sql, typedRows, order }: TableActionsProps): ReactNode {
  const chatId = useChatId();
  const [isSaving, setSaving] = useState(false);
  const copied = async (): Promise<{ text: string; html: string }> => {
    if (sql) {
      const response = await request('chat.copyRows', { chatId, sql });
      if (!response.ok) throw new Error(response.failure.message);
      return response.value;
    }
    const { asHtml, asTabbed } = await import('#shared/tables/spreadsheet');
    const rows = cells();
    return { text: asTabbed(rows), html: asHtml(rows) };
  };
  const copy = async (): Promise<void> => {
    const { text, html } = await copied();
    const fill = (event: ClipboardEvent): void => {
      event.preventDefault();
      event.clipboardData?.setData('text/plain', text);
      event.clipboardData?.setData('text/html', html);
    };
    document.addEventListener('copy', fill, { once: true });
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- its successor parses the HTML, whose styles break the page's policy
    if (document.execCommand('copy')) return;
    document.removeEventListener('copy', fill);
    throw new Error('The table could not be copied. Try again, or save it as CSV.');
  };
  const save = async (): Promise<void> => {
    if (sql) {
      act('chat.saveRows', { chatId, sql });
      return;
    }
    const { asCsv } = await import('#shared/tables/spreadsheet');
    act('file.save', { name: 'table.csv', content: asCsv(cells()) });
  };
  const saveAsExcel = async (): Promise<void> => {
    const query = sql ? { sql } : typedRows && { sql: typedRows, order: order() };
    setSaving(true);
    const response = await (query
      ? request('workbook.saveQuery', { chatId, ...query })
      : request('workbook.saveCells', { cells: stringifyJson(cells()) }));
    setSaving(false);
    if (!response.ok) showFailure(response.failure);
  };
  return (
    <>
      <CopyButton label="Copy table" write={copy} />
      <IconButton label="Save as CSV" icon={Download} onClick={() => void save()} />
      <IconButton
        label="Save as Excel"
        icon={FileSpreadsheet}
        // Not `disabled`, which would drop the keyboard's focus.
        aria-disabled={isSaving}
        className="aria-disabled:opacity-40"
        onClick={isSaving ? undefined : () => void saveAsExcel()}
      />
    </>
  );
}
