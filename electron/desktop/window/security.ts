import {
  app,
  session,
  shell,
  type WebContents,
  type WebContentsWillFrameNavigateEventParams,
} from 'electron';
import { Problem } from '#shared/base/failure';
import { isOpenable } from '#shared/network/urls';
import { VIEW_SCHEME } from '#shared/content/views';
import { devHosts } from './pages';

const ALLOWED_PERMISSIONS = new Set(['clipboard-sanitized-write']);

function mayNavigate(
  contents: WebContents,
  { url, frame, initiator, isMainFrame }: WebContentsWillFrameNavigateEventParams,
): boolean {
  if (isMainFrame) return url === contents.getURL();
  // A frame inside a view is held by that view's policy.
  if (frame?.parent !== contents.mainFrame) return /^(https?|about):/.test(url);
  return initiator === contents.mainFrame && url.startsWith(`${VIEW_SCHEME}://`);
}

/** Pages reach only these hosts, each of which may have a port, or start with `*.`. */
export function allowOnly(hosts: string[]): void {
  const allowed = [...hosts, ...devHosts].map((host) => host.toLowerCase().replace(/:\d+$/, ''));
  const urls = ['http://*/*', 'https://*/*', 'ws://*/*', 'wss://*/*', 'file:///*'];
  session.defaultSession.webRequest.onBeforeRequest({ urls }, ({ url }, decide) => {
    const { hostname } = new URL(url);
    decide({
      cancel: !allowed.some((host) =>
        host.startsWith('*.') ? hostname.endsWith(host.slice(1)) : hostname === host,
      ),
    });
  });
}

/** No page may navigate, open a window, gain a permission, download a file or reach the network. */
export function lockDown(): void {
  app.on('web-contents-created', (_event, contents) => {
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
    contents.on('will-frame-navigate', (event) => {
      if (!mayNavigate(contents, event)) event.preventDefault();
    });
    contents.on('will-attach-webview', (event) => event.preventDefault());
  });

  const { defaultSession } = session;
  defaultSession.setPermissionRequestHandler((_contents, permission, decide) =>
    decide(ALLOWED_PERMISSIONS.has(permission)),
  );
  defaultSession.setPermissionCheckHandler((_contents, permission) => ALLOWED_PERMISSIONS.has(permission));
  defaultSession.on('will-download', (event) => event.preventDefault());
  allowOnly([]);
}

export async function openLink(url: string): Promise<void> {
  if (!isOpenable(url)) throw new Problem('Only http, https and mailto links can be opened.');
  await shell.openExternal(new URL(url).href);
}
