import type { z } from 'zod';
import { count } from '../text/format';
import type { sandboxSchema } from '../schemas/sandbox';
import { type SetupField, type SetupValues, valuesOf } from './setup';

/** What a local server may reach. A folder that it may write, it may also read. */
export type Sandbox = z.infer<typeof sandboxSchema>;

export interface OfferedSandbox {
  /** The entry's own if `written`, and otherwise a suggestion. */
  limits: Sandbox;
  written: boolean;
  /** Why this server cannot have one here. */
  obstacle?: string;
  /** What `~` stands for. */
  home: string;
}

/** A path that a server's entry names, and its sandbox does not open. */
export interface ClosedPath {
  path: string;
  /** The variable in its `env` that names it. Absent for a shared folder. */
  variable?: string;
  /** It is outside the home folder, so only changes are closed. */
  isReadable: boolean;
}

const USUAL_LIST: Partial<Record<SetupField['kind'], keyof Sandbox>> = { folder: 'write', file: 'read' };

/**
 * The limits once each setting has gone from its default to its value. A new path or address takes the old one's place,
 * with the same rights, and what the person opened besides stays.
 */
export function followSettings(
  limits: Sandbox,
  fields: SetupField[],
  values: SetupValues,
  { home, exists = () => true }: { home: string; exists?: (path: string) => boolean },
): Sandbox {
  const full = (path: string): string => path.replace(/^~(?=$|\/)/, () => home).replace(/(?<=.)\/$/, '');
  const settings = fields.filter(({ kind }) => kind !== 'secret');
  const named = (list: keyof Sandbox, field: SetupField, from: SetupValues): string[] =>
    valuesOf(field, from).flatMap((value) =>
      list === 'hosts' ? (URL.parse(value)?.host ?? []) : /^[/~]/.test(value) ? full(value) : [],
    );
  const holds = (list: keyof Sandbox, field: SetupField): boolean =>
    limits[list].some((item) => named(list, field, {}).includes(full(item)));
  const follow = (list: keyof Sandbox): string[] => {
    const before = settings.flatMap((field) => named(list, field, {}));
    const after = settings.flatMap((field) => named(list, field, values));
    const kept = limits[list].filter((item) => after.includes(full(item)) || !before.includes(full(item)));
    const added = settings.flatMap((field) => {
      const isOpen = holds('read', field) || holds('write', field);
      if (!holds(list, field) && (isOpen || USUAL_LIST[field.kind] !== list)) return [];
      // Where its folders had different rights, a new one gets the lesser.
      if (list === 'write' && holds('read', field)) return [];
      return (
        named(list, field, values)
          .filter((item) => item && !named(list, field, {}).includes(item))
          // A sandbox that names a file that is yet to be made would not start.
          .filter((item) => list === 'hosts' || field.kind === 'folder' || exists(item))
      );
    });
    return [...kept, ...new Set(added.filter((item) => !kept.map(full).includes(item)))];
  };
  return { read: follow('read'), write: follow('write'), hosts: follow('hosts') };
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
