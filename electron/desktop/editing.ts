import type { BrowserWindow } from 'electron';
import type { Settings } from '../store/settings';

/** Spell check, and the context menu that offers its corrections. */
export function assistEditing(window: BrowserWindow, settings: Settings): void {
  const { session } = window.webContents;
  const follow = (): void => session.setSpellCheckerEnabled(settings.value.spellCheck);
  follow();
  settings.changed.on(follow);
  window.webContents.once('did-finish-load', () => {
    void import('electron-context-menu').then(({ default: contextMenu }) =>
      contextMenu({ window, showSearchWithGoogle: false, showInspectElement: false, showSelectAll: true }),
    );
  });
}
