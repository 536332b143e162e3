import { enableCompileCache } from 'node:module';
import { join } from 'node:path';
import { app, Menu } from 'electron';
import { collectOpenedBundles } from './desktop/bundles/opening';
import { answerTo } from './desktop/command-line';
import { claimDataFolder, useDataFolder } from './desktop/home';
import { logUncaughtErrors, reportFatal } from './desktop/lifecycle';
import { mayCacheCode } from './desktop/window/platform';
import { registerSchemes } from './desktop/window/schemes';
import { sweepWebStorage } from './desktop/window/web-storage';

async function launch(): Promise<void> {
  const home = useDataFolder();
  const answer = answerTo(process.argv);
  if (answer) {
    process.stdout.write(answer, () => app.exit());
  } else if (claimDataFolder(home)) {
    logUncaughtErrors();
    sweepWebStorage(app.getPath('sessionData'));
    registerSchemes();
    // Or Electron would build its default menu first.
    Menu.setApplicationMenu(null);
    const reviewBundles = collectOpenedBundles();
    if (mayCacheCode(process.platform, app.isPackaged, process.env))
      enableCompileCache(join(app.getPath('userData'), 'Node Cache'));
    // Only code that is loaded from here on comes from that cache.
    const { start } = await import('./start');
    await app.whenReady();
    start(home, reviewBundles);
  } else {
    app.quit();
  }
}

launch().catch(reportFatal);
