import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isBundleName } from '#shared/servers/bundles';
import usage from '../../build/usage.txt?raw';
import { version } from '../../package.json';

/** What to print instead of opening the app, if the command line asks for that. */
export function answerTo(args: string[]): string | undefined {
  if (args.includes('--help')) return usage;
  return args.includes('--version') ? `${version}\n` : undefined;
}

/** The bundles that a command line names, when run in `folder`. A Linux file manager gives `file:` addresses. */
export function bundlesIn(args: string[], folder: string): string[] {
  return args
    .filter((arg) => isBundleName(arg) && !arg.startsWith('--'))
    .map((arg) => (arg.startsWith('file:///') ? fileURLToPath(arg) : resolve(folder, arg)));
}
