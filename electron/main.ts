import { app, powerMonitor } from 'electron';
import { createCore } from './chat/core';
import { answerTo } from './desktop/command-line';
import { assistEditing } from './desktop/editing';
import { createHandlers } from './desktop/handlers';
import { useDataFolder } from './desktop/home';
import { ImageFitter } from './desktop/images';
import { bindRequests, sendEvents } from './desktop/ipc';
import { keychain } from './desktop/keychain';
import { closeBeforeQuit, reportFatal, startLog } from './desktop/lifecycle';
import { terminalEnv } from './desktop/login-shell';
import { setMenu } from './desktop/menu';
import { Mirror } from './desktop/mirror';
import { systemFetch } from './desktop/network';
import { notifyInBackground } from './desktop/notifications';
import { registerSchemes, servePages } from './desktop/pages';
import { lockDown, openLink } from './desktop/security';
import { bringForward, createWindow, loadPage } from './desktop/window';

function start(home: string): void {
  const core = createCore({
    home,
    env: process.env,
    fetch: systemFetch,
    keychain,
    fitImage: new ImageFitter().fit,
    terminalEnv,
    openBrowser: openLink,
  });
  closeBeforeQuit(core.close);
  lockDown();
  servePages(core.store.blobs);

  const window = createWindow(core.store.remember('placement'));
  assistEditing(window, core.settings);
  const mirror = new Mirror(core, (events) => sendEvents(window, events));
  bindRequests(window, createHandlers(core, mirror, window));
  setMenu((command) => mirror.send({ name: 'command', payload: command }));
  notifyInBackground(core, mirror, window);
  app.on('second-instance', () => bringForward(window));

  loadPage(window);
  core.servers.start();
  powerMonitor.on('resume', () => core.servers.wake());
}

const home = useDataFolder();
const answer = answerTo(process.argv);
if (answer) {
  process.stdout.write(answer, () => app.exit());
} else if (app.requestSingleInstanceLock()) {
  startLog(home);
  registerSchemes();
  app
    .whenReady()
    .then(() => start(home))
    .catch(reportFatal);
} else {
  app.quit();
}
