import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import type { Attachment, AttachmentSource, ReadingChoices } from '#shared/content/content';
import { parseJson } from '#shared/json/exact-json';
import { Problem, systemCodeOf } from '#shared/base/failure';
import { asArray, asObject, type JsonObject } from '#shared/json/json';
import type { ContentConverter } from '../content/converter';
import { typeFromName } from '../content/file-kind';
import { resourceContents } from '../content/mcp-content';
import type { Piece, Reading } from '../content/piece';
import { piecesOfResult } from '../content/result';
import { sum } from '../content/tokens';
import type { OperationOptions } from '../servers/session/operation';
import type { Servers } from '../servers/servers';
import type { Store } from '../store/store';
import { buildAttachment, refuseIfLarge } from './attachment';
import { type ContextScopeOf, refuseIfLeftOut } from './scope';

export type ReadOptions = OperationOptions & { choices?: ReadingChoices };
type Source<Kind> = Extract<AttachmentSource, { kind: Kind }>;

const FILE_ERRORS: Record<string, string> = {
  ENOENT: 'The file no longer exists.',
  EACCES: 'You do not have permission to read it.',
  EPERM: 'You do not have permission to read it.',
};

/** Reads whatever the person hands over into an attachment. */
export class AttachmentReader {
  constructor(
    private readonly servers: Servers,
    private readonly converter: ContentConverter,
    private readonly store: Store,
    private readonly scopeOf: ContextScopeOf,
  ) {}

  async read(
    chatId: string,
    name: string,
    source: AttachmentSource,
    options: ReadOptions,
  ): Promise<Attachment> {
    const { blobs, calls } = this.store;
    const reading = { chatId, ...options };
    if (source.kind === 'resource') return this.resource(chatId, source.server, source.uri, options);
    if (source.kind === 'file') return this.#file(reading, source);
    if (source.kind === 'upload') return this.#bytes(reading, name, blobs.read(source.blob), source);
    // A view's context is not kept, apart from what was read of it.
    const raw = source.kind === 'result' && calls.get(chatId, source.callId)?.outcome?.raw;
    if (!raw) throw new Problem('Remove it and attach it again.');
    return this.result(reading, name, source, asObject(parseJson(blobs.text(raw))));
  }

  /** A dropped or pasted file has no path, so its bytes are kept to be read from. */
  async upload(chatId: string, bytes: Uint8Array): Promise<AttachmentSource> {
    refuseIfLarge(bytes.length);
    return { kind: 'upload', blob: await this.store.blobs.put(chatId, bytes) };
  }

  async result(
    reading: Reading,
    name: string,
    source: Source<'result' | 'view'>,
    result: JsonObject,
  ): Promise<Attachment> {
    const pieces = await piecesOfResult(this.converter, reading, source.server, result);
    return buildAttachment(this.converter, reading, { name, source, pieces });
  }

  async resource(
    chatId: string,
    server: string,
    uri: string,
    { choices, ...options }: ReadOptions = {},
  ): Promise<Attachment> {
    const connection = this.servers.get(server);
    refuseIfLeftOut(this.scopeOf(chatId), server);
    refuseIfLarge(connection.catalog.resources.find((resource) => resource.uri === uri)?.size);
    const result = await connection.readResource(uri, { chatId, ...options });
    const given = asArray(result.contents);
    const contents = given.flatMap((raw) => resourceContents.safeParse(raw).data ?? []);
    if (contents.length === 0) throw new Problem('The server returned no content for it.');
    if (contents.length < given.length)
      throw new Problem('The server returned a part with neither text nor data.');
    refuseIfLarge(
      sum(
        contents.map((one) =>
          'text' in one ? Buffer.byteLength(one.text) : Buffer.byteLength(one.blob, 'base64'),
        ),
      ),
    );
    const reading = { chatId, choices, signal: options.signal };
    const pieces: Piece[] = [];
    for (const resource of given)
      pieces.push(await this.converter.fromBlock(reading, server, { type: 'resource', resource }));
    return buildAttachment(this.converter, reading, {
      name: uri,
      source: { kind: 'resource', server, uri },
      pieces,
    });
  }

  async #file(reading: Reading, source: Source<'file'>): Promise<Attachment> {
    const { path } = source;
    try {
      const stats = await stat(path);
      if (!stats.isFile())
        throw new Problem('It is not a file. To offer a folder’s files to @, add it in Settings.');
      refuseIfLarge(stats.size);
      return await this.#bytes(reading, basename(path), await readFile(path), source);
    } catch (error) {
      const reason = FILE_ERRORS[systemCodeOf(error) ?? ''];
      throw reason ? new Problem(reason) : error;
    }
  }

  async #bytes(
    reading: Reading,
    name: string,
    bytes: Uint8Array,
    source: AttachmentSource,
  ): Promise<Attachment> {
    const piece = await this.converter.fromBytes(reading, bytes, { name, mimeType: typeFromName(name) });
    const attachment = await buildAttachment(this.converter, reading, { name, source, pieces: [piece] });
    const { part } = piece;
    const { blobs } = this.store;
    const isChanged =
      part.kind === 'text' && !(part.blob ? blobs.read(part.blob) : Buffer.from(part.text)).equals(bytes);
    return isChanged ? { ...attachment, original: await blobs.put(reading.chatId, bytes) } : attachment;
  }
}
