import { RUN_TOOL } from '#shared/scripts/script';
import type { Stranger } from '#shared/chat/addresses';
import { type Call, callId } from '#shared/chat/calls';
import type { Block } from '#shared/content/content';
import { stringifyJson } from '#shared/json/exact-json';
import type { JsonObject } from '#shared/json/json';
import type { Entry, Path } from '../../../store/entries/entry';
import { contentOf, isWebResult, sourcesOf } from '../../../store/entries/web-blocks';
import type { Store } from '../../../store/store';
import { type Sighting, Unseen } from './unseen';
import { addressesIn, namesIn } from './finding';

const seen = (text: string, source?: Stranger['source']): Sighting => ({ names: namesIn(text), source });

/** Where the addresses in a call came from. It matches text, and does not judge what anything means. */
export class Origins {
  readonly #sightings = new WeakMap<Entry, Sighting[]>();
  readonly #unseen: Unseen;

  constructor(
    private readonly store: Store,
    private readonly instructionsOf: (chatId: string) => string,
  ) {
    this.#unseen = new Unseen(store);
  }

  /** Must have settled before `strangersIn` is asked about this call. */
  async prepare({ chatId, origin, tool, arguments: args }: Call): Promise<void> {
    if (origin !== 'person' && tool !== RUN_TOOL && addressesIn(args).length > 0)
      await this.#unseen.catchUp(chatId);
  }

  /** The addresses and hosts in `args` that the person has not given, at any point of this branch. */
  strangersIn(chatId: string, args: JsonObject): Stranger[] {
    const addresses = addressesIn(args);
    if (addresses.length === 0) return [];
    const path = this.store.entries.path(chatId);
    const sightings = [
      seen(this.instructionsOf(chatId)),
      ...path.flatMap((entry, index) => {
        if (!this.#sightings.has(entry)) this.#sightings.set(entry, this.#read(chatId, entry, path, index));
        return [...(this.#sightings.get(entry) ?? []), ...this.#unseen.at(entry)];
      }),
    ];
    return addresses.flatMap((address) => {
      const having = sightings.filter(({ names }) => names.has(address.text));
      return having.some(({ source }) => !source) ? [] : [{ ...address, source: having[0]?.source }];
    });
  }

  #read(chatId: string, entry: Entry, path: Path, index: number): Sighting[] {
    const entryId = entry.id;
    switch (entry.kind) {
      case 'user':
        return [
          seen(entry.text),
          ...entry.attachments.map(({ name, blocks }) =>
            seen(this.#textOf(blocks), { entryId, name: `the attachment ${name}` }),
          ),
        ];
      case 'prompt':
        return [
          seen(Object.values(entry.arguments).join('\n')),
          seen(this.#textOf(entry.messages.flatMap(({ blocks }) => blocks)), {
            entryId,
            name: `the prompt ${entry.name}`,
          }),
        ];
      case 'setup':
      case 'instructions':
        return entry.instructions.map(({ server, text }) =>
          seen(text, { entryId: 0, name: `the instructions of ${server}` }),
        );
      case 'assistant':
        return entry.blocks
          .filter(isWebResult)
          .map((result) =>
            result.type === 'web_fetch_tool_result'
              ? seen(contentOf(result), { entryId, name: 'a fetched page' })
              : seen(stringifyJson(sourcesOf(result)), { entryId, name: 'a web search' }),
          );
      case 'results': {
        const replyId = path.findLast(({ kind }, at) => at < index && kind === 'assistant')?.id ?? entryId;
        return entry.results.flatMap(({ blocks }, position) => {
          const call = this.store.calls.get(chatId, callId(replyId, position));
          const name = `a result of ${call?.title ?? call?.tool ?? 'a tool'}`;
          // What the person wrote or edited as they answered is their own, though Claude gets it in the result.
          const typed = call?.edited
            ? addressesIn(call.arguments).filter(
                ({ text }) => !call.strangers?.some((one) => one.text === text),
              )
            : [];
          return [
            seen([call?.note ?? '', ...typed.map(({ text }) => text)].join('\n')),
            seen(this.#textOf(blocks), { entryId: replyId, callId: call?.id, name }),
          ];
        });
      }
      default:
        return [];
    }
  }

  #textOf(blocks: Block[]): string {
    const { blobs } = this.store;
    const texts = blocks.map((block) => {
      if (block.type === 'text') return block.text;
      const blob = block.type === 'pdf' ? block.asText?.blob : block.type === 'stored-text' && block.blob;
      return blob && blobs.has(blob) ? blobs.text(blob) : '';
    });
    return texts.join('\n');
  }
}
