import type { z } from 'zod';
import { count } from '../text/format';
import type { sandboxSchema } from '../schemas/sandbox';

/** What a local server may reach. A folder that it may write, it may also read. */
export type Sandbox = z.infer<typeof sandboxSchema>;

export interface OfferedSandbox {
  /** The entry's own if `written`, and otherwise a suggestion. */
  limits: Sandbox;
  written: boolean;
  /** Why this server cannot have one here. */
  obstacle?: string;
}

/** Such as "Sandboxed to ~/shop, no network". Lists longer than `most` are counted. */
export function describeSandbox({ read, write, hosts }: Sandbox, most = 3): string {
  const named = (items: string[], noun: string): string =>
    items.length > most ? count(items.length, noun) : new Intl.ListFormat('en').format(items);
  const folders = [
    ...write,
    ...read.filter((one) => !write.includes(one)).map((one) => `${one} (read-only)`),
  ];
  const files = folders.length > 0 ? ` to ${named(folders, 'folder')}` : ', none of your folders';
  return `Sandboxed${files}, ${hosts.length > 0 ? `reaches ${named(hosts, 'host')}` : 'no network'}`;
}
