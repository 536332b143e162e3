import { join } from 'node:path';
import { app, dialog } from 'electron';
import log from 'electron-log/main.js';
import { messageOf } from '#shared/failure';

export function startLog(home: string): void {
  log.transports.file.resolvePathFn = () => join(home, 'logs', 'main.log');
  // Electron's own handler would put a stack trace in a dialog, and stop everything until it is dismissed.
  process.on('uncaughtException', (error) => log.error(error));
  process.on('unhandledRejection', (error) => log.error(error));
}

export function reportFatal(error: unknown): void {
  log.error(error);
  dialog.showErrorBox('Trefoil cannot start', messageOf(error));
  app.exit(1);
}

/** Quitting waits until every server has ended and the database is closed. */
export function closeBeforeQuit(close: () => Promise<void>): void {
  let closing: Promise<void> | undefined;
  app.on('will-quit', (event) => {
    event.preventDefault();
    closing ??= close()
      .catch((error: unknown) => log.error(error))
      .finally(() => app.exit());
  });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, () => app.quit());
}
