import type { Stranger } from '#shared/chat/addresses';
import { callId } from '#shared/chat/calls';
import { RUN_TOOL } from '#shared/scripts/script';
import { mapInSlices } from '../../../base/pacing';
import type { Entry } from '../../../store/entries/entry';
import type { Store } from '../../../store/store';
import { namesIn } from './finding';

/** One thing that a chat has had. With no `source`, it is the person's own words. */
export interface Sighting {
  names: Set<string>;
  source?: Stranger['source'];
}

/** Pieces of about 20,000 characters, each ending where no address can go on. */
const PIECES = /[^]{1,20000}[^\s",]{0,2000}/g;

/** The addresses in what only a script or a query can have read: the results of scripts' calls, and the rows of large tables. */
export class Unseen {
  /** By the name of their source. */
  readonly #sightings = new WeakMap<Entry, Map<string, Sighting>>();
  /** For each script of an entry, the last row that has been read. */
  readonly #readUpTo = new WeakMap<Entry, Map<string, number>>();
  #reading: Promise<unknown> = Promise.resolve();

  constructor(private readonly store: Store) {}

  at(entry: Entry): Iterable<Sighting> {
    return this.#sightings.get(entry)?.values() ?? [];
  }

  /** There may be megabytes, so they are read in slices, and only once. */
  catchUp(chatId: string): Promise<unknown> {
    const read = async (): Promise<void> => {
      for (const entry of this.store.entries.path(chatId))
        if (entry.kind === 'assistant') await this.#readScripts(entry);
        else if (entry.kind === 'user' && !this.#sightings.has(entry)) await this.#readTables(entry);
    };
    return (this.#reading = this.#reading.then(read, read));
  }

  async #readScripts(entry: Extract<Entry, { kind: 'assistant' }>): Promise<void> {
    const { calls, blobs } = this.store;
    const readUpTo = this.#readUpTo.get(entry) ?? new Map<string, number>();
    this.#readUpTo.set(entry, readUpTo);
    for (const [position, use] of entry.blocks.filter((block) => block.type === 'tool_use').entries()) {
      if (use.name !== RUN_TOOL) continue;
      const script = callId(entry.id, position);
      await mapInSlices(calls.resultsOf(script, readUpTo.get(script)), async ({ row, name, raw }) => {
        const source = {
          entryId: entry.id,
          callId: script,
          name: `a result of ${name}, which a script read`,
        };
        if (blobs.has(raw)) await this.#note(entry, source, blobs.text(raw));
        readUpTo.set(script, row);
      });
    }
  }

  async #readTables(entry: Extract<Entry, { kind: 'user' }>): Promise<void> {
    const { blobs } = this.store;
    this.#sightings.set(entry, new Map());
    for (const { name, parts } of entry.attachments.filter(({ wholeTokens }) => wholeTokens))
      for (const part of parts) {
        const text = part.kind === 'text' ? part : 'read' in part ? part.read : undefined;
        if (text?.blob && !text.onlyShown && blobs.has(text.blob))
          await this.#note(
            entry,
            { entryId: entry.id, name: `the attachment ${name}` },
            blobs.text(text.blob),
          );
      }
  }

  async #note(entry: Entry, source: NonNullable<Sighting['source']>, text: string): Promise<void> {
    const sightings = this.#sightings.get(entry) ?? new Map<string, Sighting>();
    const sighting = sightings.get(source.name) ?? { source, names: new Set<string>() };
    this.#sightings.set(entry, sightings.set(source.name, sighting));
    await mapInSlices(text.matchAll(PIECES), ([piece]) => {
      for (const name of namesIn(piece)) sighting.names.add(name);
    });
  }
}
