import { stringifyJson } from '#shared/json/exact-json';
import type { BinaryPart, Block, LinkPart, TextPart } from '#shared/content/content';
import { truncate } from '#shared/text/format';
import { asObject, asString } from '#shared/json/json';
import { jsonText } from '#shared/json/json-depth';
import { decodeText } from '../base/text';
import type { Blobs } from '../store/blobs';
import { forItsAudience, withoutOnlyShown } from './audience';
import { Containers, textContainerType } from './containers/containers';
import { Documents } from './documents/documents';
import { isAmbiguous } from './encodings';
import { binaryTypeOf, isRtf } from './file-kind';
import { type FitImage, readImage } from './images';
import { textPart, toBlocks } from './long-text';
import { contentBlock, type ResourceContents } from './mcp-content';
import { type Content, describedOnly, type Naming, type Piece, type Reading } from './piece';
import { outlined } from './tables/finding';
import { Tables, type TableTools } from './tables/tables';

interface ConverterTools extends TableTools {
  fitImage: FitImage;
}

const GARBLED =
  '[This text is in an unknown encoding. Each \ufffd stands for a character that could not be read.]';

function describeLink({ server, uri, name, mimeType, description }: LinkPart): string {
  const facts = stringifyJson({
    name,
    uri,
    server,
    mimeType,
    description: description && truncate(description, 500),
  });
  return `[Link to a resource, which has not been read: ${facts}]`;
}

/** Makes whatever a server or a file holds into something that can be shown, and that the API accepts. */
export class ContentConverter {
  readonly tables: Tables;
  readonly #blobs: Blobs;
  readonly #containers: Containers;
  readonly #documents: Documents;
  readonly #fitImage: FitImage;

  constructor(tools: ConverterTools) {
    this.tables = new Tables(tools);
    this.#blobs = tools.blobs;
    this.#containers = new Containers(tools, this);
    this.#documents = new Documents(tools, this);
    this.#fitImage = tools.fitImage;
  }

  fromBlock(reading: Reading, server: string, raw: unknown): Promise<Piece> {
    return forItsAudience(raw, reading, (how) => this.#fromBlock(how, server, raw));
  }

  async #fromBlock(reading: Reading, server: string, raw: unknown): Promise<Piece> {
    const block = contentBlock.safeParse(raw).data;
    switch (block?.type) {
      case 'text':
        return this.fromText(reading, block.text);
      case 'image':
      case 'audio': {
        const bytes = Buffer.from(block.data.replace(/^data:[^,]{0,200},/, ''), 'base64');
        return this.fromBytes(reading, bytes, { mimeType: block.mimeType ?? `${block.type}/unknown` });
      }
      case 'resource':
        return this.#fromResource(reading, block.resource);
      case 'resource_link': {
        const { type, ...link } = block;
        const part: LinkPart = { kind: 'link', server, ...link };
        return { part, forClaude: [describeLink(part)] };
      }
      case undefined: {
        if (typeof raw === 'string') return this.fromText(reading, raw);
        const type = truncate(asString(asObject(raw).type) ?? 'no type', 50);
        const json = jsonText(raw, 2);
        const part = await this.textPart(reading.chatId, json, {
          name: `Unreadable content (${type})`,
          mimeType: 'application/json',
        });
        return {
          part,
          forClaude: [`[Content in an unknown shape, as JSON]\n${jsonText(withoutOnlyShown(raw))}`],
        };
      }
    }
  }

  #fromResource(reading: Reading, contents: ResourceContents): Promise<Piece> {
    const naming = { uri: contents.uri, mimeType: contents.mimeType };
    if (!('text' in contents)) return this.fromBytes(reading, Buffer.from(contents.blob, 'base64'), naming);
    if (isRtf(contents.text) || textContainerType(naming))
      return this.fromBytes(reading, Buffer.from(contents.text), naming);
    return this.fromText(reading, contents.text, naming);
  }

  async fromText(reading: Reading, text: string, naming: Naming = {}): Promise<Piece> {
    const wellFormed = text.toWellFormed();
    const piece = { part: await this.textPart(reading.chatId, wellFormed, naming), forClaude: [wellFormed] };
    return (naming.name ?? naming.uri) ? outlined(this.tables, reading, piece) : piece;
  }

  async fromBytes(reading: Reading, bytes: Uint8Array, naming: Naming): Promise<Piece> {
    const binaryType = await binaryTypeOf(bytes, naming.mimeType);
    const mimeType = binaryType ?? textContainerType(naming);
    if (mimeType === undefined) return this.#fromEncodedText(reading, bytes, naming);
    const kind = (['image', 'audio'] as const).find((prefix) => mimeType.startsWith(`${prefix}/`)) ?? 'file';
    const blob = await this.#blobs.put(reading.chatId, bytes);
    const part: BinaryPart = { ...naming, kind, mimeType, blob, size: bytes.length };
    if (kind === 'image') return readImage({ blobs: this.#blobs, fitImage: this.#fitImage }, reading, part);
    if (kind === 'audio') return describedOnly(part, 'the model cannot listen to audio');
    const original = { bytes, part };
    const piece =
      (await this.#documents.read(reading, original)) ?? (await this.#containers.read(reading, original));
    if (piece) return piece;
    // What only has the name of an e-mail or a notebook is still text.
    if (!binaryType) return this.#fromEncodedText(reading, bytes, naming);
    return describedOnly(part, 'the model cannot read this kind of file');
  }

  async #fromEncodedText(reading: Reading, bytes: Uint8Array, naming: Naming): Promise<Piece> {
    if (!isAmbiguous(bytes)) return this.fromText(reading, decodeText(bytes), naming);
    const encoding = reading.choices?.encoding;
    const text = new TextDecoder(encoding).decode(bytes);
    const piece = await this.fromText(reading, text, naming);
    const undecoded = await this.#blobs.put(reading.chatId, bytes);
    if (!text.includes('\ufffd')) return { ...piece, undecoded };
    return {
      ...piece,
      undecoded,
      forClaude: [GARBLED, ...piece.forClaude],
      loss: `It is not ${encoding ?? 'UTF-8'}, so some characters cannot be read.`,
    };
  }

  textPart(chatId: string, text: string, naming?: Naming): Promise<TextPart> {
    return textPart(this.#blobs, chatId, text, naming);
  }

  toBlocks(chatId: string, contents: Content[]): Promise<Block[]> {
    return toBlocks(this.#blobs, chatId, contents);
  }
}
