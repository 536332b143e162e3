import { join } from 'node:path';
import { app, BrowserWindow, nativeTheme } from 'electron';
import { APP_ORIGIN } from './pages';

export function createWindow(): BrowserWindow {
  const window = new BrowserWindow({
    title: 'Trefoil',
    width: 1200,
    height: 820,
    minWidth: 720,
    minHeight: 480,
    autoHideMenuBar: true,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#191918' : '#ffffff',
    webPreferences: {
      preload: join(app.getAppPath(), 'out', 'preload', 'preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      // On Linux and Windows, Chromium would fetch its dictionaries from Google.
      spellcheck: process.platform === 'darwin',
    },
  });
  window.on('closed', () => app.quit());
  // Main holds the truth, so a new page comes back to the same state.
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    if (reason !== 'clean-exit' && reason !== 'launch-failed') setImmediate(() => loadPage(window));
  });
  return window;
}

export function loadPage(window: BrowserWindow): void {
  void window.loadURL(`${APP_ORIGIN}/`);
}

export function bringForward(window: BrowserWindow): void {
  if (window.isMinimized()) window.restore();
  window.show();
}
