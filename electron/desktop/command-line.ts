import usage from '../../build/usage.txt?raw';
import { version } from '../../package.json';

/** What to print instead of opening the app, if the command line asks for that. */
export function answerTo(args: string[]): string | undefined {
  if (args.includes('--help')) return usage;
  return args.includes('--version') ? `${version}\n` : undefined;
}
