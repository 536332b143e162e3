import type { PromptExpansion, PromptMessage } from '#shared/chat/chat';
import { commandLine } from '#shared/message/commands';
import type { Block, Part } from '#shared/content/content';
import { messageOf, Problem } from '#shared/base/failure';
import { asArray, asObject } from '#shared/json/json';
import { ONLY_SHOWN } from '../content/audience';
import type { ContentConverter } from '../content/converter';
import { type Piece, tablesIn } from '../content/piece';
import { blockTokens, sum } from '../content/tokens';
import type { Servers } from '../servers/servers';
import { DATA_NOTE, marked } from './attachment';
import { type ContextScopeOf, refuseIfLeftOut } from './scope';

export interface PromptRequest {
  server: string;
  name: string;
  arguments: Record<string, string>;
}

/** A message that is only shown takes no turn, so it joins the next message, or else the last. */
function withNoneEmpty(messages: PromptMessage[]): PromptMessage[] {
  const kept: PromptMessage[] = [];
  let waiting: Part[] = [];
  for (const message of messages) {
    waiting.push(...message.parts);
    if (message.blocks.length === 0) continue;
    kept.push({ ...message, parts: waiting });
    waiting = [];
  }
  const last = kept.pop() ?? { role: 'user', parts: [], blocks: [{ type: 'text', text: ONLY_SHOWN }] };
  return [...kept, { ...last, parts: [...last.parts, ...waiting] }];
}

/** Gets a prompt's messages from its server, and makes them fit to enter a conversation. */
export class PromptExpander {
  constructor(
    private readonly servers: Servers,
    private readonly converter: ContentConverter,
    private readonly scopeOf: ContextScopeOf,
  ) {}

  /** What the person would type to make this request. */
  commandFor({ server, name, arguments: values }: PromptRequest): string {
    const listed = this.servers.find(server)?.catalog.prompts.find((prompt) => prompt.name === name);
    const expected = listed?.arguments ?? Object.keys(values).map((key) => ({ name: key, required: false }));
    return commandLine({ server, name, arguments: expected }, values);
  }

  async expand(chatId: string, request: PromptRequest, signal: AbortSignal): Promise<PromptExpansion> {
    const { server, name } = request;
    refuseIfLeftOut(this.scopeOf(chatId), server);
    const result = await this.servers
      .get(server)
      .getPrompt(name, request.arguments, { chatId, signal })
      .catch((error: unknown) => {
        signal.throwIfAborted();
        throw new Problem(`The prompt ${name} failed. ${messageOf(error)}`);
      });

    const messages: PromptMessage[] = [];
    for (const raw of asArray(result.messages)) {
      const { role, content } = asObject(raw);
      const pieces: Piece[] = [];
      for (const block of [content ?? []].flat())
        pieces.push(await this.converter.fromBlock({ chatId, signal }, server, block));
      const blocks = await this.#blocksOf(chatId, server, pieces);
      if (blocks.length > 0 || pieces.some(({ part }) => part.onlyShown))
        messages.push({
          role: role === 'assistant' ? role : 'user',
          parts: pieces.map(({ part }) => part),
          blocks,
          tables: tablesIn(pieces),
        });
    }
    if (messages.length === 0) throw new Problem(`The prompt ${name} has no content.`);
    const joined = withNoneEmpty(messages);
    return {
      kind: 'prompt',
      ...request,
      messages: joined,
      tokens: sum(joined.map(({ blocks }) => blockTokens(blocks))),
    };
  }

  /** The person chose the prompt, so its text goes to Claude as it is. An embedded resource is marked as data. */
  #blocksOf(chatId: string, server: string, pieces: Piece[]): Promise<Block[]> {
    const isResource = ({ part }: Piece): boolean =>
      !part.onlyShown && part.kind !== 'link' && 'uri' in part && part.uri !== undefined;
    return this.converter.toBlocks(
      chatId,
      pieces.flatMap((piece) =>
        isResource(piece) ? marked(piece, { server, note: DATA_NOTE }) : piece.forClaude,
      ),
    );
  }
}
