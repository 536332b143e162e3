import { statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { Dispose } from '#shared/base/emitter';
import { type Call, isOpen } from '#shared/chat/calls';
import type { FileChange, FileState } from '#shared/chat/changes';
import { type JsonObject, sameJson } from '#shared/json/json';
import type { Servers } from '../../servers/servers';
import type { Store } from '../../store/store';
import { undoFolderIn } from '../../store/upkeep/undo-folder';
import { followLinks } from '../permission/arguments/paths';
import type { Target } from '../target';
import { Copies, type Snapshot } from './copies';
import { ABSENT, isSame, look, pathsUnder } from './disk';
import { foldersOf } from './folders';
import { hasExpired } from './obstacles';
import { isInside, leadsElsewhere, placesNamedIn } from './places';
import { countLines, textOf } from './text';

const SWEEP_EVERY_MS = 3_600_000;
/** The pauses between looks at the files of a call that gave no answer, whose tool may still be at work. */
const LOOKS_MS = [500, 500, 1_000, 1_000, 2_000, 5_000, 10_000, 20_000, 60_000, 200_000];

const mayStillRun = ({ state }: Call): boolean => state === 'cancelled' || state === 'unknown';

/** The files of one call that is under way. Neither function rejects, since the call must end whatever the disk does. */
export interface Watch {
  changes: () => Promise<FileChange[] | undefined>;
  /** Once the call's row has been saved: erases the copies that it does not need. */
  close: (saved: Call) => Promise<void>;
}

function report(error: unknown): undefined {
  console.error('Files could not be kept for undo.', error);
}

const versionsIn = ({ changes = [] }: Call): (FileState | undefined)[] =>
  changes.flatMap(({ before, after, displaced }) => [before, after, displaced?.state]);

const namesIn = (folder: string): Promise<string[]> =>
  readdir(folder, { withFileTypes: true }).then(
    (entries) => entries.flatMap((entry) => (entry.isDirectory() ? entry.name : [])),
    () => [],
  );

/** Keeps the files that a call names before it runs, finds what changed, and erases copies that are no longer needed. */
export class ChangeRecorder {
  /** Settles once the calls that an exit cut short have their changes. */
  readonly recovered: Promise<void>;
  readonly #folder: string;
  readonly #home: string;
  /** The calls whose files are still looked at, each with what ends that. */
  readonly #lingering = new Set<{ places: string[]; stop: AbortController; done: Promise<void> }>();
  /** The calls of scripts whose files are being watched. */
  readonly #scripted = new Set<{ parent: string; places: string[]; closed: Promise<unknown> }>();
  readonly #timer = setInterval(() => void this.sweep(), SWEEP_EVERY_MS).unref();

  constructor(
    home: string,
    private readonly store: Store,
    private readonly servers: Servers,
  ) {
    this.#folder = undoFolderIn(home);
    this.#home = followLinks(home) ?? home;
    this.recovered = this.sweep();
  }

  copiesOf({ chatId, id }: Pick<Call, 'chatId' | 'id'>): Copies {
    return new Copies(join(this.#folder, chatId, id));
  }

  /** Resolves once the copies are on the disk. Undefined for a call that has no files to watch. */
  async watch(call: Call, { server, definition }: Target, args: JsonObject): Promise<Watch | undefined> {
    const config = server === undefined ? undefined : this.servers.find(server)?.config;
    if (config?.launch.kind !== 'local' || definition.labels.readOnly) return undefined;
    const places = (await placesNamedIn(args, foldersOf(config))).filter(this.#isWatched);
    if (places.length === 0) return undefined;
    // Otherwise this call's work could be put down to one that an exit cut short.
    await this.recovered;
    const overlaps = (path: string): boolean =>
      places.some((place) => place === path || isInside(place, path) || isInside(path, place));
    const leave = await this.#takeTurn(call, places, overlaps);
    for (const { stop, done } of [...this.#lingering].filter((other) => other.places.some(overlaps))) {
      stop.abort();
      await done;
    }
    const copies = this.copiesOf(call);
    const snapshot: Snapshot = { places, states: [...(await this.#scan(places, copies))] };
    await copies.saveSnapshot(snapshot).catch(report);
    return {
      changes: () => this.#changesSince(snapshot, copies).catch(report),
      close: async (saved) => {
        leave();
        if (!mayStillRun(saved)) return copies.keepOnly(versionsIn(saved)).catch(report);
        const stop = new AbortController();
        const lingering = {
          places,
          stop,
          done: this.#linger(saved, snapshot, stop.signal)
            .catch(report)
            .finally((): boolean => this.#lingering.delete(lingering)),
        };
        this.#lingering.add(lingering);
      },
    };
  }

  /** Finishes the records that an exit left open, and erases copies that are too old or whose call is gone. */
  async sweep(): Promise<void> {
    for (const chatId of await namesIn(this.#folder))
      for (const id of await namesIn(join(this.#folder, chatId))) await this.#tidy(chatId, id).catch(report);
  }

  /** A look that went on after this could write copies that the next launch has just erased. */
  async close(): Promise<void> {
    clearInterval(this.#timer);
    for (const { stop } of this.#lingering) stop.abort();
    await Promise.all([...this.#lingering].map(({ done }) => done));
  }

  /** Trefoil's own files change with every call, and merely reading its database would release SQLite's locks. */
  readonly #isWatched = (path: string): boolean => path !== this.#home && !isInside(path, this.#home);

  /** A script's calls run side by side. Those that name the same file take turns, or each would be credited with the other's change. */
  async #takeTurn({ parent }: Call, places: string[], overlaps: (path: string) => boolean): Promise<Dispose> {
    if (parent === undefined) return () => undefined;
    const earlier = [...this.#scripted].filter(
      (other) => other.parent === parent && other.places.some(overlaps),
    );
    const { promise: closed, resolve } = Promise.withResolvers<undefined>();
    const own = { parent, places, closed };
    this.#scripted.add(own);
    await Promise.all(earlier.map((other) => other.closed));
    return () => {
      this.#scripted.delete(own);
      resolve(undefined);
    };
  }

  /** What turns up this late may be someone else's work, so it is marked as unsure, and undo asks first. */
  async #linger({ chatId, id, changes }: Call, snapshot: Snapshot, signal: AbortSignal): Promise<void> {
    const copies = this.copiesOf({ chatId, id });
    const stored = (): Call | undefined => (this.store.isOpen ? this.store.calls.get(chatId, id) : undefined);
    let [found, saved] = [changes, changes];
    for (const pause of LOOKS_MS) {
      await delay(pause, undefined, { signal, ref: false }).catch(() => undefined);
      if (!stored()) return;
      const now = await this.#changesSince(snapshot, copies);
      const call = stored();
      // An undo is under way or done, so the disk no longer shows what the call did.
      if (!call || !sameJson(call.changes ?? [], saved ?? []) || (found && !now)) break;
      if (!sameJson(now ?? [], found ?? [])) {
        [found, saved] = [now, now?.map((change): FileChange => ({ ...change, unsure: true }))];
        this.store.calls.save({ ...call, changes: saved });
      }
      if (signal.aborted) break;
    }
    const call = stored();
    if (call) await copies.keepOnly(versionsIn(call));
  }

  async #tidy(chatId: string, id: string): Promise<void> {
    const copies = this.copiesOf({ chatId, id });
    const snapshot = await copies.snapshot();
    if (!this.store.isOpen) return;
    let call = this.store.calls.get(chatId, id);
    if (call && isOpen(call)) return;
    // Its database may only have been moved away for a while.
    if (!call && !hasExpired({ startedAt: statSync(join(this.#folder, chatId, id)).mtimeMs })) return;
    if (call?.startedAt === undefined || hasExpired(call)) return copies.keepOnly([]);
    if (snapshot && (call.endedAt === undefined || mayStillRun(call)) && !call.changes) {
      const found = await this.#changesSince(snapshot, copies);
      const changes = found?.map((change): FileChange => ({ ...change, unsure: true }));
      call = this.store.calls.save({ ...call, changes });
    }
    if (snapshot || !call.changes) await copies.keepOnly(versionsIn(call));
  }

  async #scan(places: string[], copies: Copies, unlisted?: Set<string>): Promise<Map<string, FileState>> {
    const states = new Map<string, FileState>();
    for (const place of places) {
      if (states.has(place) || leadsElsewhere(place)) continue;
      const state = await look(place, copies);
      states.set(place, state);
      if (state.kind !== 'folder' || unlisted?.has(place)) continue;
      const paths = await pathsUnder(place, this.#isWatched).catch(() => 'unreadable' as const);
      if (Array.isArray(paths)) for (const path of paths) states.set(path, await look(path, copies));
      else states.set(place, { kind: 'unkept', stamp: state.stamp, why: paths ?? 'large-folder' });
    }
    return states;
  }

  async #changesSince({ places, states }: Snapshot, copies: Copies): Promise<FileChange[] | undefined> {
    const old = new Map(states);
    // What was in a folder that could not be listed is unknown, and must not be taken for new.
    const unlisted = new Set(states.flatMap(([path, { kind }]) => (kind === 'unkept' ? path : [])));
    const now = await this.#scan(places, copies, unlisted);
    const changes: FileChange[] = [];
    for (const path of new Set([...old.keys(), ...now.keys()])) {
      const before = old.get(path) ?? ABSENT;
      const after = now.get(path) ?? (leadsElsewhere(path) ? ABSENT : await look(path, copies));
      if (isSame(before, after)) continue;
      const lines = countLines(await textOf(before, copies), await textOf(after, copies));
      changes.push({ path, before, after, lines });
    }
    return changes.length > 0 ? changes : undefined;
  }
}
