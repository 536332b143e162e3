import { join } from 'node:path';

/** Holds a folder for each chat with the copies that undo needs. It is apart from blobs, which are exported and sent. */
export const undoFolderIn = (home: string): string => join(home, 'undo');
