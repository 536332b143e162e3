import { rmSync } from 'node:fs';
import { join } from 'node:path';

/** Only views and previews write to these. The app's own page keeps nothing in the browser. */
const FOLDERS = [
  'Local Storage',
  'Session Storage',
  'IndexedDB',
  'WebStorage',
  'File System',
  'Service Worker',
];

/** Removes what a crash, or Chromium's own logs, kept of closed frames. It must run before Chromium opens the profile. */
export function sweepWebStorage(profile: string): void {
  for (const folder of FOLDERS) {
    try {
      rmSync(join(profile, folder), { recursive: true, force: true });
    } catch {
      // A locked file is no reason not to open. The next launch tries again.
    }
  }
}
