import { app, dialog } from 'electron';

import { messageOf } from '#shared/base/failure';
import { logError } from './error-log';

export function logUncaughtErrors(): void {
  // Electron's own handler would put a stack trace in a dialog, and stop everything until it is dismissed.
  process.on('uncaughtException', (error) => void logError(error));
  process.on('unhandledRejection', (error) => void logError(error));
}

/** Says why the app cannot start, in the terminal and on the screen, and exits with code 1. */
export async function reportFatal(error: unknown): Promise<void> {
  await logError(error);
  console.error(messageOf(error));
  // On Linux, a dialog that is asked for any earlier is never shown.
  await app.whenReady();
  dialog.showErrorBox('Trefoil cannot start', messageOf(error));
  app.exit(1);
}

/** Quitting waits until every server has ended and the database is closed. */
export function closeBeforeQuit(close: () => Promise<void>): void {
  let closing: Promise<void> | undefined;
  app.on('will-quit', (event) => {
    event.preventDefault();
    closing ??= close()
      .catch(logError)
      .finally(() => app.exit());
  });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, () => app.quit());
}
