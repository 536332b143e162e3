import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { act } from '../../state/bridge';
import { IconButton } from '../../ui/Button';
import { CopyButton } from '../../ui/CopyButton';

/** `cells` gives the header and every row, in the order shown. */
export function TableActions({ cells }: { cells: () => string[][] }): ReactNode {
  const copy = async (): Promise<void> => {
    const { asHtml, asTabbed } = await import('./spreadsheet');
    const rows = cells();
    const fill = (event: ClipboardEvent): void => {
      event.preventDefault();
      event.clipboardData?.setData('text/plain', asTabbed(rows));
      event.clipboardData?.setData('text/html', asHtml(rows));
    };
    document.addEventListener('copy', fill, { once: true });
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- its successor parses the HTML, whose styles break the page's policy
    document.execCommand('copy');
  };
  const save = async (): Promise<void> => {
    const { asCsv } = await import('./spreadsheet');
    act('file.save', { name: 'table.csv', content: asCsv(cells()) });
  };
  return (
    <>
      <CopyButton label="Copy table" write={copy} />
      <IconButton label="Save as CSV" icon={Download} onClick={() => void save()} />
    </>
  );
}
