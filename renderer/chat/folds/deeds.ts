import type { Call } from '#shared/chat/calls';
import type { ToolLabels } from '#shared/servers/servers';
import { pathsIn } from './paths';

export type Effect = 'reads' | 'searches' | 'changes' | 'makes';

/** What one call did, as far as its tool's name, title and labels, and its arguments, can tell. */
export type Deed = { verb: string; effect: Effect; noun: string } & (
  | { countedBy: 'paths'; paths: string[] }
  /** Each call made one more of `noun`. */
  | { countedBy: 'things' }
  | { countedBy: 'times' }
);

const PAST_TENSES: Record<Effect, Record<string, string>> = {
  reads: { read: 'read', view: 'read', get: 'read', fetch: 'fetched', list: 'listed' },
  searches: { search: 'searched', find: 'searched', grep: 'searched', query: 'queried' },
  changes: {
    edit: 'edited',
    patch: 'edited',
    update: 'updated',
    write: 'wrote',
    move: 'moved',
    rename: 'renamed',
    copy: 'copied',
    delete: 'deleted',
    remove: 'removed',
  },
  makes: { create: 'created', add: 'added', send: 'sent', post: 'posted' },
};

const VERBS = new Map(
  Object.entries(PAST_TENSES).flatMap(([effect, verbs]) =>
    Object.entries(verbs).map(([word, verb]) => [word, { verb, effect: effect as Effect }] as const),
  ),
);

const ON_DISK = /^(?:(?:text|media|multiple) )?(?:(files?)|director(?:y|ies)|folders?|dirs?)$/;
const JOINING_WORD = /^(?:and|or|then|if|to|from|in|on|by|for|of|with|as)$/;

export const isChange = (effect: Effect): boolean => effect === 'changes' || effect === 'makes';

function wordsOf(name: string): string[] {
  return (
    name
      .replace(/([a-z])([A-Z])/g, '$1 $2')
      .toLowerCase()
      .match(/[\p{L}\d]+/gu) ?? []
  );
}

/** The verb must lead, after any prefix that names the server: `can_delete_file` deletes nothing. */
function parse(name: string, server: string): Pick<Deed, 'verb' | 'effect' | 'noun'> | undefined {
  const words = wordsOf(name);
  const [first = ''] = words;
  const [word = '', ...rest] = words.slice(!VERBS.has(first) && wordsOf(server).includes(first) ? 1 : 0);
  const known = VERBS.get(word);
  const object = rest.filter((each) => !['a', 'an', 'the'].includes(each));
  if (!known || object.length > 3 || object.some((each) => JOINING_WORD.test(each))) return undefined;
  return { ...known, noun: object.join(' ') };
}

function isRehearsal({ arguments: args }: Call): boolean {
  return Object.entries(args).some(
    ([key, value]) => /^(?:dry[_-]?run|preview|(?:check|validate)[_-]?only)$/i.test(key) && Boolean(value),
  );
}

/** A call on several paths can succeed, and report an error beside some of them. */
function pathsReached({ arguments: args, outcome }: Call): string[] {
  const paths = pathsIn(args);
  if (paths.length < 2) return paths;
  const failed = new Set(
    outcome?.blocks
      .flatMap((block) => (block.type === 'text' ? block.text.split('\n') : []))
      .flatMap((line) => /^(.+?): (?:error|failed)\b/i.exec(line)?.[1] ?? []),
  );
  return paths.filter((path) => !failed.has(path));
}

/** Nothing, wherever the signs are missing or disagree. */
export function deedOf(call: Call, { readOnly, destructive }: ToolLabels = {}): Deed | undefined {
  const server = call.server ?? 'Trefoil';
  const parsed = parse(call.tool, server) ?? parse(call.title ?? '', server);
  if (!parsed || isRehearsal(call)) return undefined;
  const { verb, effect, noun } = parsed;
  if (isChange(effect) ? readOnly : !readOnly && (readOnly === false || destructive)) return undefined;
  // A query can as well be a change, unless the server says that it is not.
  if (verb === 'queried' && !readOnly) return undefined;
  if (effect === 'searches') return { ...parsed, noun: noun || server, countedBy: 'times' };

  const onDisk = ON_DISK.exec(noun);
  const namesFile = noun === '' && Object.keys(call.arguments).some((key) => /^file[_-]?path$/i.test(key));
  if (onDisk || namesFile) {
    const paths = pathsReached(call);
    const isFile = verb !== 'listed' && (namesFile || onDisk?.[1] !== undefined);
    return paths.length > 0
      ? { ...parsed, noun: isFile ? 'file' : 'folder', countedBy: 'paths', paths }
      : undefined;
  }
  if (/[^su]s$/.test(noun)) return { ...parsed, countedBy: 'times' };
  // Only nouns whose plural just adds an s.
  const isCountable = noun !== '' && !/(?:[sxyz]|[cs]h|data|info)$/.test(noun);
  return effect === 'makes' && isCountable ? { ...parsed, countedBy: 'things' } : undefined;
}
