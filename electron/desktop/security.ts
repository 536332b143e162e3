import { app, session, shell } from 'electron';
import { Problem } from '#shared/failure';
import { isOpenable } from '#shared/urls';
import { devServer } from './pages';

const ALLOWED_PERMISSIONS = new Set(['clipboard-sanitized-write']);

/** No page may navigate, open a window, gain a permission or reach the network. */
export function lockDown(): void {
  app.on('web-contents-created', (_event, contents) => {
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
    contents.on('will-frame-navigate', (event) => {
      const isReload = event.isMainFrame && event.url === contents.getURL();
      if (!isReload) event.preventDefault();
    });
    contents.on('will-attach-webview', (event) => event.preventDefault());
  });
  const { defaultSession } = session;
  defaultSession.setPermissionRequestHandler((_contents, permission, decide) =>
    decide(ALLOWED_PERMISSIONS.has(permission)),
  );
  defaultSession.setPermissionCheckHandler((_contents, permission) => ALLOWED_PERMISSIONS.has(permission));
  if (devServer) return;
  const urls = ['http://*/*', 'https://*/*', 'ws://*/*', 'wss://*/*'];
  defaultSession.webRequest.onBeforeRequest({ urls }, (_details, decide) => decide({ cancel: true }));
}

export async function openLink(url: string): Promise<void> {
  if (!isOpenable(url)) throw new Problem('Only http, https and mailto links can be opened.');
  await shell.openExternal(new URL(url).href);
}
