import type { BrowserWindow } from 'electron';
import type { HandlersOf } from '#shared/contract';
import { PreviewMemory } from '../../window/preview-memory';

export function previewHandlers({ window }: { window: BrowserWindow }): HandlersOf<'preview'> {
  const memory = new PreviewMemory(window);
  return { 'preview.watch': ({ id }) => memory.watch(id) };
}
