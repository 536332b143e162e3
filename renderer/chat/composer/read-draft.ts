import { readTyped, type TypedMessage } from '#shared/message/typed-message';
import { useApp } from '../../state/app';
import { promptsHere } from '../../state/projects';

/** Reads the composer's text as main will. Only main has the servers' lists, so the chips stand in for them. */
export function readDraft(text: string): TypedMessage {
  const state = useApp.getState();
  const { chat, servers } = state;
  return readTyped(text, {
    servers: servers.servers.map(({ name }) => name),
    prompts: promptsHere(state),
    skills: chat.skills,
    listed: (server) =>
      chat.chips.flatMap(({ source }) =>
        source.kind === 'resource' && source.server === server ? source : [],
      ),
    attached: chat.chips,
  });
}
