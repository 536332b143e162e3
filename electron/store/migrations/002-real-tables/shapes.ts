// How one chat's contents changed shape. An archive of the first version goes through the same.
import { basename } from 'node:path';
import type { ReplyUsage } from '#shared/model/spending';
import type { Call } from '#shared/chat/calls';
import type { Attachment, AttachmentSource, Block, Chip } from '#shared/content/content';
import { asObject, asString, tryParseJson } from '#shared/json/json';
import type { Blobs } from '../../blobs';
import type { EntryBody } from '../../entries/entry';
import type { StoredTable } from '../../files';

const HEADING = /\[Outline of the table (\w+)\. /g;
const CARD_START = '{"word":"';
const LARGEST_CARD_BYTES = 1_000_000;

const isSourceless = (source: AttachmentSource): boolean =>
  (source.kind === 'upload' && !source.blob) || (source.kind === 'result' && !source.callId);

export class OldChat {
  /** Each was a card among the chat's blobs, and was named after the start of that card's hash. */
  readonly tables: StoredTable[];

  constructor(
    private readonly id: string,
    private readonly blobs: Blobs,
  ) {
    this.tables = blobs.list(id).flatMap((blob) => {
      const text = blobs.size(blob) <= LARGEST_CARD_BYTES && blobs.has(blob) ? blobs.text(blob) : '';
      const { word, source, format, description } = asObject(
        text.startsWith(CARD_START) && tryParseJson(text),
      );
      if (!/^[\da-f]{64}$/.test(String(source))) return [];
      const name = `${String(word)}_${basename(blob).slice(0, 8)}`;
      return [
        { name, blob: `${id}/${String(source)}`, format, outline: asString(description) } as StoredTable,
      ];
    });
  }

  entry(body: EntryBody & { turnUsage?: ReplyUsage }): EntryBody {
    if (body.kind === 'user')
      return { ...body, attachments: body.attachments.map((one) => this.#attachment(one)) };
    if (body.kind === 'prompt')
      return { ...body, messages: body.messages.map((one) => this.#withTables(one)) };
    if (body.kind === 'results')
      return { ...body, results: body.results.map((one) => this.#withTables(one)) };
    if (body.kind !== 'assistant') return body;
    const { turnUsage, ...reply } = body;
    const { provider = 'default', model, turnUses } = reply;
    return { ...reply, turnUses: turnUses ?? (turnUsage && [{ provider, model, ...turnUsage }]) };
  }

  /** The person was shown Claude's words about them, reworded on the way. */
  call(call: Call): Call {
    const [part] = call.outcome?.parts ?? [];
    if (!call.outcome || part?.kind !== 'text' || !['denied', 'cancelled', 'never-ran'].includes(call.state))
      return call;
    const text = part.text
      .replace(/^The user’s/, 'Your')
      .replace(/^The user( has)?/, 'You')
      .replace(' first, and the user ', ' first, and you ')
      .replace(' They said: ', ' You said: ');
    return { ...call, outcome: { ...call.outcome, parts: [{ ...part, text, length: text.length }] } };
  }

  /** One that was never read, and kept nothing to read from, could only have been removed. */
  chips(chips: Chip[]): Chip[] {
    return chips.flatMap((chip): Chip[] => {
      if (chip.state !== 'ready') return isSourceless(chip.source) ? [] : [chip];
      const attachment = this.#attachment(chip.attachment);
      return [{ ...chip, attachment, source: isSourceless(chip.source) ? attachment.source : chip.source }];
    });
  }

  #attachment(attachment: Attachment): Attachment {
    const source = isSourceless(attachment.source)
      ? this.blobs.asUpload(this.id, attachment.parts)
      : attachment.source;
    return this.#withTables({ ...attachment, source });
  }

  #withTables<Carrier extends { blocks: Block[] }>(carrier: Carrier): Carrier {
    if (this.tables.length === 0) return carrier;
    const texts = carrier.blocks.map((block) => {
      if (block.type === 'text') return block.text;
      return block.type === 'stored-text' && this.blobs.has(block.blob) ? this.blobs.text(block.blob) : '';
    });
    const tables = Array.from(texts.join('\n').matchAll(HEADING), ([, name]) => name);
    return tables.length > 0 ? { ...carrier, tables } : carrier;
  }
}
