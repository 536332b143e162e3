import { flushCompileCache } from 'node:module';
import { app, type BrowserWindow, powerMonitor } from 'electron';
import { type Core, createCore } from './core';
import { startNode } from './desktop/bundles/node';
import type { collectOpenedBundles } from './desktop/bundles/opening';
import { addContextMenu } from './desktop/window/context-menu';
import { followPreferences } from './desktop/window/preferences';
import { createHandlers } from './desktop/ipc/handlers';
import { ImageFitter } from './desktop/image-fitter';
import { bindRequests, sendEvents } from './desktop/ipc/bind';
import { keychain } from './desktop/keychain';
import { closeBeforeQuit } from './desktop/lifecycle';
import { terminalEnv } from './desktop/login-shell';
import { startProcess } from './desktop/processes';
import { setMenu } from './desktop/window/menu';
import { Mirror } from './desktop/ipc/mirror';
import { systemFetch } from './desktop/network/fetch';
import { ProxyLogins } from './desktop/network/proxy-logins';
import { chooseProxy } from './desktop/network/system-proxy';
import { notifyInBackground } from './desktop/window/notifications';
import { servePages } from './desktop/window/pages';
import { lockDown, openLink } from './desktop/window/security';
import { bringForward, createWindow, loadPage, showIcon } from './desktop/window/window';

/** What the first screen does not need, and would only compete with. */
function afterFirstPaint({ basis, mcp, context, chats }: Core, mirror: Mirror, window: BrowserWindow): void {
  setMenu((command) => mirror.send({ name: 'command', payload: command }));
  showIcon(window);
  notifyInBackground(
    { store: basis.store, questions: mcp.questions, conversation: chats.conversation },
    mirror,
    window,
  );
  powerMonitor.on('resume', () => mcp.servers.wake());
  addContextMenu(window);
  mirror.notePainted();
  context.suggester.prepareAhead(() => basis.scopeOf(mirror.chatId));
  basis.store.search.indexSoon();
  flushCompileCache();
}

/** Builds the core, and opens its window. */
export function start(home: string, reviewBundles: ReturnType<typeof collectOpenedBundles>): void {
  const proxyLogins = new ProxyLogins(() => core.mcp.vault);
  const core: Core = createCore({
    home,
    env: process.env,
    fetch: systemFetch(chooseProxy, proxyLogins),
    keychain,
    fitImage: new ImageFitter().fit,
    locale: () => app.getSystemLocale(),
    startProcess,
    startNode,
    startScript: async (listener) => (await import('./desktop/scripts/process')).startScript(listener),
    terminalEnv,
    openBrowser: openLink,
  });
  const { store, settings } = core.basis;
  closeBeforeQuit(core.close);
  lockDown();
  followPreferences(settings);
  servePages(store.blobs);

  const window = createWindow(store.remember('placement'));
  const mirror = new Mirror(core, proxyLogins, (events) => sendEvents(window, events));
  const painted = Promise.withResolvers<undefined>();
  bindRequests(
    window,
    createHandlers(core, mirror, window, () => painted.resolve(undefined)),
  );
  window.webContents.on('input-event', (_event, { type }) => {
    if (/keyDown|mouseDown|touchStart/i.test(type)) proxyLogins.mayAskAgain();
  });
  app.on('second-instance', () => bringForward(window));
  loadPage(window);

  core.mcp.servers.start(painted.promise);
  void painted.promise.then(() => {
    afterFirstPaint(core, mirror, window);
    reviewBundles(core.mcp.bundles, (payload) => {
      mirror.send({ name: 'bundle.opened', payload });
      bringForward(window);
    });
  });
}
