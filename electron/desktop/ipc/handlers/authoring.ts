import type { Handlers } from '#shared/contract';
import type { Core } from '../../../core';
import { logAsText } from '../../../servers/log-text';

export type AuthoringRequest =
  'servers.tryResource' | 'servers.tryPrompt' | 'servers.watch' | 'servers.attachLog';

/** For someone who is writing a server. What they try belongs to no chat. */
export function authoringHandlers({
  basis: { store },
  mcp: { servers, editor },
  context: { reader, prompts, drafts },
}: Pick<Core, 'basis' | 'mcp' | 'context'>): Pick<Handlers, AuthoringRequest> {
  return {
    'servers.tryResource': ({ server, uri }) => reader.resource(store.chats.scratch(), server, uri),
    'servers.tryPrompt': (request) =>
      prompts.expand(store.chats.scratch(), request, new AbortController().signal),
    'servers.watch': ({ server, on }) => editor.watch(server, on),
    'servers.attachLog': ({ chatId, server }) =>
      drafts.upload(chatId, `${server}.log`, Buffer.from(logAsText(servers.get(server)))),
  };
}
