import { type History, inOrder } from './histories';

/** Follows files through their moves, whatever edits came between. */
export class Moves {
  /** For each path that holds something moved: the paths that it had before, oldest first. */
  readonly #trails = new Map<string, string[]>();
  readonly #neighbours = new Map<string, string[]>();

  constructor(histories: History[]) {
    const byStamp = new Map<string | undefined, string[]>();
    const byCall = Map.groupBy(
      histories.flatMap(({ all }) => all),
      ({ call }) => call,
    );
    for (const call of inOrder([...byCall.keys()])) {
      const changes = byCall.get(call) ?? [];
      for (const { path, before } of changes.filter(({ after }) => after.kind === 'absent')) {
        byStamp.set(before.stamp, [...this.trailTo(path), path]);
        this.#trails.delete(path);
      }
      for (const { path, after } of changes) {
        const trail = after.stamp && byStamp.get(after.stamp);
        if (!trail) continue;
        this.#trails.set(path, trail);
        for (const from of trail) this.#link(from, path);
      }
    }
  }

  trailTo(path: string): string[] {
    return this.#trails.get(path) ?? [];
  }

  /** The path, and all that moves join it to. If only some went back, a file would be lost, or be there twice. */
  linkedWith(path: string): string[] {
    const linked = new Set([path]);
    for (const one of linked) for (const other of this.#neighbours.get(one) ?? []) linked.add(other);
    return [...linked];
  }

  #link(from: string, to: string): void {
    this.#neighbours.set(from, [...(this.#neighbours.get(from) ?? []), to]);
    this.#neighbours.set(to, [...(this.#neighbours.get(to) ?? []), from]);
  }
}
