import type { BrowserWindow } from 'electron';
import type { Core } from '../../../core';
import type { FileDialogs } from '../file-dialogs';

export function documentHandlers(
  needs: Omit<Core, 'close'> & { dialogs: FileDialogs; window: BrowserWindow },
): object {
  return needs.window.id < 0 ? needs : {};
}
