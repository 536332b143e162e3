import { writeFile } from 'node:fs/promises';
import { app } from 'electron';
import { messageOf, Problem } from '#shared/base/failure';
import type { HandlersOf } from '#shared/contract';
import type { Paper } from '#shared/requests/documents';
import { paperFor } from '../../printing/paper';
import { printToPdf } from '../../printing/print';
import type { FileDialogs } from '../file-dialogs';

/** Short enough that the dialog does not cut off the extension. */
const NAME_CHARS = 100;

export function documentHandlers({ dialogs }: { dialogs: FileDialogs }): HandlersOf<'documents'> {
  const paper = (): Paper => paperFor(app.getLocaleCountryCode(), process.env);
  const save = async (name: string, extension: string, make: () => Promise<Uint8Array>): Promise<boolean> => {
    // A title such as "Q1/Q2" is not a path.
    const base = name.replace(/[/\\]/g, '-').slice(0, NAME_CHARS).trim() || 'Document';
    const path = await dialogs.pickTarget(`${base}.${extension}`);
    if (!path) return false;
    await writeFile(path, await make()).catch((error: unknown) => {
      throw new Problem(`It could not be saved: ${messageOf(error)}`);
    });
    return true;
  };
  return {
    'documents.paper': paper,
    'documents.saveWord': ({ name, bytes }) => save(name, 'docx', () => Promise.resolve(bytes)),
    'documents.savePdf': ({ name, html }) => save(name, 'pdf', () => printToPdf(html, paper())),
  };
}
