import { join } from 'node:path';
import { app } from 'electron';

/** Writes to logs/main.log in the data folder. Most runs never do, so the logger loads on first use. */
export async function logError(...details: unknown[]): Promise<void> {
  const { default: log } = await import('electron-log/node.js');
  log.transports.file.resolvePathFn = () => join(app.getPath('logs'), 'main.log');
  log.error(...details);
}
