import { type BrowserWindow, clipboard } from 'electron';

/** The library is loaded by the first right click, which is then repeated for it. */
export function addContextMenu(window: BrowserWindow): void {
  window.webContents.once('context-menu', (...click) => {
    void loadMenu(window).then(() => window.webContents.emit('context-menu', ...click));
  });
}

async function loadMenu(window: BrowserWindow): Promise<void> {
  const { default: contextMenu } = await import('electron-context-menu');
  contextMenu({
    window,
    menu: (actions, { linkURL, isEditable, misspelledWord }, _window, suggestions) => [
      ...(isEditable && misspelledWord ? suggestions : []),
      actions.separator(),
      actions.learnSpelling({}),
      actions.lookUpSelection({}),
      actions.separator(),
      actions.cut({}),
      actions.copy({}),
      actions.paste({}),
      actions.selectAll({}),
      actions.separator(),
      actions.copyImage({}),
      // The library's own item uses a form of `clipboard.write` that Electron 44 removed.
      {
        id: 'copyLink',
        label: 'Copy Link',
        visible: linkURL !== '',
        click: () => void clipboard.writeText(linkURL),
      },
    ],
    showInspectElement: false,
  });
}
