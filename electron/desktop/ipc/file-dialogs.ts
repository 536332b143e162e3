import { writeFile } from 'node:fs/promises';
import { dirname, extname, join } from 'node:path';
import { type BrowserWindow, dialog, type OpenDialogOptions } from 'electron';
import mime from 'mime';
import type { Part } from '#shared/content/content';
import type { Blobs } from '../../store/blobs';

/** A name that a server chose must not pick the folder, or be one that a file system refuses. */
export function safeName(name: string, mimeType = ''): string {
  const base =
    name
      .split(/[/\\]/)
      .findLast(Boolean)
      ?.replace(/[<>:"|?*\p{C}]/gu, '_')
      .replace(/^[. ]+/, '')
      .slice(0, 150) || 'content';
  const extension = mime.getExtension(mimeType);
  return extension && !extname(base) ? `${base}.${extension}` : base;
}

/** The system's open and save dialogs. */
export class FileDialogs {
  /** Since Electron 43 a dialog opens in Downloads, unless it is told where the person last was. */
  #lastFolder?: string;

  constructor(
    private readonly window: BrowserWindow,
    private readonly blobs: Blobs,
  ) {}

  pickFiles(properties: ('multiSelections' | 'showHiddenFiles')[]): Promise<string[]> {
    return this.#open(['openFile', ...properties]);
  }

  pickFolders(): Promise<string[]> {
    return this.#open(['openDirectory', 'multiSelections']);
  }

  async pickTarget(name: string, mimeType?: string): Promise<string | undefined> {
    const { canceled, filePath } = await dialog.showSaveDialog(this.window, {
      defaultPath: join(this.#lastFolder ?? '', safeName(name, mimeType)),
    });
    if (canceled) return undefined;
    this.#lastFolder = dirname(filePath);
    return filePath;
  }

  async save(name: string, content: () => Promise<string | Uint8Array>, mimeType?: string): Promise<void> {
    const path = await this.pickTarget(name, mimeType);
    if (path) await writeFile(path, await content());
  }

  saveBlob(blob: string, name: string, mimeType?: string): Promise<void> {
    return this.save(name, () => Promise.resolve(this.blobs.read(blob)), mimeType);
  }

  async savePart(part: Part, name: string): Promise<void> {
    if (part.kind === 'data' || part.kind === 'link') return;
    if (part.blob) return this.saveBlob(part.blob, part.uri ?? name, part.mimeType);
    if (part.kind === 'text')
      return this.save(part.uri ?? name, () => Promise.resolve(part.text), part.mimeType ?? 'text/plain');
  }

  async #open(properties: OpenDialogOptions['properties']): Promise<string[]> {
    const { filePaths } = await dialog.showOpenDialog(this.window, {
      properties,
      ...(this.#lastFolder && { defaultPath: this.#lastFolder }),
    });
    if (filePaths[0]) this.#lastFolder = dirname(filePaths[0]);
    return filePaths;
  }
}
