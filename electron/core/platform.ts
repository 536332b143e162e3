import type { StartScript } from '../capabilities/scripts/process';
import type { StartProcess } from '../base/workers/jobs';
import type { FitImage } from '../content/images';
import type { StartNode } from '../servers/transport/own-node';
import type { Keychain } from '../store/secrets/keychain';

/** All that the core needs from the desktop. */
export interface Platform {
  home: string;
  env: NodeJS.ProcessEnv;
  fetch: typeof globalThis.fetch;
  keychain: Keychain;
  fitImage: FitImage;
  /** The person's language and region, such as de-CH. */
  locale: () => string;
  startProcess: StartProcess;
  startNode: StartNode;
  startScript: StartScript;
  terminalEnv: () => Promise<NodeJS.ProcessEnv>;
  openBrowser: (url: string) => Promise<void>;
}
