import { stat } from 'node:fs/promises';
import type { SnapshotKeys } from 'fuzzysort';
import { otherNameOf } from '#shared/content/resource-names';
import type { FileSummary, ResourceSummary, Suggestion, Suggestions } from '#shared/servers/servers';
import { mapInSlices } from '../base/pacing';
import type { Servers } from '../servers/servers';
import type { Store } from '../store/store';
import type { LocalFiles } from './local-files';
import type { ContextScope } from './scope';

type Target = ResourceSummary | FileSummary;

/** A long list is indexed and searched in pieces, with pauses between them. */
interface Index {
  targets: Target[];
  pieces: { targets: Target[]; snapshot?: SnapshotKeys<Target> }[];
}

const PIECE = 2_000;
const MADE_FILES = 1_000;
const SHOWN = 30;
const THRESHOLD = 0.2;
const AT_REST_MS = 500;

/** The resource that holds a view's page is not offered as an attachment. */
export function isAttachable(target: Target): boolean {
  return (
    target.kind === 'file' ||
    !(target.uri.startsWith('ui://') || target.mimeType?.includes('profile=mcp-app'))
  );
}

const addressOf = (target: Target): string | undefined =>
  target.kind === 'file' ? undefined : `${target.server}:${target.uri}`;

function indexOf(targets: Target[]): Index {
  const pieces = Array.from({ length: Math.ceil(targets.length / PIECE) }, (_, n) => ({
    targets: targets.slice(n * PIECE, (n + 1) * PIECE),
  }));
  return { targets, pieces };
}

async function withSize(suggestion: Suggestion): Promise<Suggestion> {
  const { target } = suggestion;
  if (target.kind !== 'file' || !target.path) return suggestion;
  const stats = await stat(target.path).catch(() => undefined);
  return { ...suggestion, target: { ...target, size: stats?.size } };
}

/** One fuzzy search over local files and every server's resources and templates. */
export class Suggester {
  /** A list is replaced whole when it changes, so its index lives exactly as long as it does. */
  readonly #indexes = new WeakMap<Target[], Index>();
  #chats?: FileSummary[];

  constructor(
    private readonly servers: Servers,
    private readonly localFiles: LocalFiles,
    private readonly store: Store,
  ) {
    store.chats.listChanged.on(() => (this.#chats = undefined));
  }

  async suggest(
    { folders, sees }: ContextScope,
    { query, server, files }: { query: string; server?: string; files: boolean },
  ): Promise<Suggestions> {
    const local = await this.localFiles.index(files ? folders : []);
    const isRescanning = files && this.localFiles.isScanning;
    const connections = this.servers.ready.filter(({ name }) => sees(name) && (server ?? name) === name);
    const search = query.trim().slice(0, 200);
    const lists: Target[][] = [
      ...connections.flatMap(({ catalog }) => [catalog.resources, catalog.templates]),
      local.files,
      files ? this.#madeFiles() : [],
      files && search ? this.#allChats() : [],
    ];
    const notes = connections.flatMap(({ name, catalog: { notes: all } }) =>
      [...(all.resources ?? []), ...(all.templates ?? [])].map((note) => `${name}: ${note}`),
    );
    const { items, total } = search ? await this.#search(search, lists) : this.#browse(lists);
    return {
      items: await Promise.all(items.map(withSize)),
      total,
      notes: [...notes, ...local.notes],
      isRescanning,
    };
  }

  /** Builds each list's index once the servers are at rest, so that the first letter typed does not have to. */
  prepareAhead(scopeNow: () => ContextScope): void {
    const timer = setTimeout(
      () => void this.suggest(scopeNow(), { query: 'e', files: true }),
      AT_REST_MS,
    ).unref();
    this.servers.changed.on(() => timer.refresh());
  }

  #madeFiles(): FileSummary[] {
    return this.store.entries
      .writtenFiles(MADE_FILES)
      .map(({ name, ...madeIn }) => ({ kind: 'file', path: '', name, madeIn }));
  }

  #allChats(): FileSummary[] {
    return (this.#chats ??= this.store.chats
      .list()
      .map(({ id, title, updatedAt }) => ({ kind: 'file', path: '', name: title, chat: { id, updatedAt } })));
  }

  #index(list: Target[]): Index {
    const index = this.#indexes.get(list) ?? indexOf(list.filter(isAttachable));
    this.#indexes.set(list, index);
    return index;
  }

  /** With nothing typed, each list gets a share, so that a long one does not hide the others. */
  #browse(lists: Target[][]): Pick<Suggestions, 'items' | 'total'> {
    const filled = lists.map((list) => this.#index(list).targets).filter(({ length }) => length > 0);
    const share = Math.ceil(SHOWN / Math.max(1, filled.length));
    return {
      items: filled
        .flatMap((targets) => targets.slice(0, share))
        .map((target) => ({ target, label: target.name, matches: [] })),
      total: filled.reduce((total, { length }) => total + length, 0),
    };
  }

  async #search(query: string, lists: Target[][]): Promise<Pick<Suggestions, 'items' | 'total'>> {
    const { default: fuzzysort } = await import('fuzzysort');
    const pieces = lists.flatMap((list) => this.#index(list).pieces);
    const found = await mapInSlices(pieces, (piece) => {
      piece.snapshot ??= fuzzysort.snapshot(piece.targets, { keys: ['name', addressOf, otherNameOf] });
      return fuzzysort.go(query, piece.snapshot, { limit: SHOWN, threshold: THRESHOLD });
    });
    const items = found
      .flat()
      .sort((a, b) => b.score - a.score)
      .slice(0, SHOWN)
      .map(({ obj: target, 0: byName, 1: byAddress, 2: byOtherName }): Suggestion => {
        const isNamed = [byName, byOtherName].some((match) => match && match.score > 0);
        const best = !isNamed && byAddress && byAddress.score > 0 ? byAddress : byName;
        return { target, label: best?.target || target.name, matches: [...(best?.indexes ?? [])] };
      });
    return { items, total: found.reduce((total, results) => total + results.total, 0) };
  }
}
