import { sameJson } from '#shared/json/json';
import type { Sandbox } from '#shared/servers/sandbox';
import type { ConfigFile } from './config-file';

/** What has become of each entry since Trefoil started, whether it was changed in the app or by hand. */
export class EntryHistory {
  #seen = new Map<string, { entry: unknown; revision: number; sandbox?: Sandbox }>();
  #revisions = 0;

  note({ configs, entries }: ConfigFile): void {
    this.#seen = new Map(
      configs.map(({ name, launch }) => {
        const [before, entry] = [this.#seen.get(name), entries.get(name)];
        const revision = before && sameJson(before.entry, entry) ? before.revision : ++this.#revisions;
        const sandbox = (launch.kind === 'local' ? launch.sandbox : undefined) ?? before?.sandbox;
        return [name, { entry, revision, sandbox }];
      }),
    );
  }

  /** Changes whenever the entry does, and never comes back. */
  revisionOf(name: string): number {
    return this.#seen.get(name)?.revision ?? 0;
  }

  /** The sandbox that it has, or last had. */
  lastSandboxOf(name: string): Sandbox | undefined {
    return this.#seen.get(name)?.sandbox;
  }
}
