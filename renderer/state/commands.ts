import type { MenuCommand, Response } from '#shared/contract';
import type { BuiltInCommand } from '#shared/message/commands';
import type { FileSummary, ResourceSummary } from '#shared/servers/servers';
import { useApp } from './app';
import { act, request } from './bridge';
import { saveDraft, useDraft } from './draft';
import { isCovered, openOverlay, showFailure, showScreen, useUi } from './ui';

const currentChat = (): { chatId: string } => ({ chatId: useApp.getState().chat.id });

function switchChat(ask: () => Promise<Response<unknown>>): void {
  saveDraft();
  showScreen('chat');
  useDraft.setState({ switching: true });
  void ask().then((response) => {
    if (response.ok) return;
    useDraft.setState({ switching: false });
    showFailure(response.failure);
  });
}

/** `found` is a search result to go to. */
export function openChat(chatId: string, found?: { entryId: number; words: string }): void {
  useUi.setState({ foundWords: found?.words });
  switchChat(() =>
    found ? request('chats.visit', { chatId, entryId: found.entryId }) : request('chats.open', { chatId }),
  );
}

export function newChat(projectId?: string): void {
  switchChat(() => request('chats.new', { projectId }));
}

function projectInSight(): string | undefined {
  const { screen, shownProject } = useUi.getState();
  return screen === 'project' ? shownProject : useApp.getState().chat.project;
}

export function runCommand(command: BuiltInCommand | MenuCommand): void {
  switch (command) {
    case 'new':
      return newChat(projectInSight());
    case 'search':
      return openOverlay({ kind: 'palette' });
    case 'sidebar':
      return act('app.toggleSidebar', {});
    case 'find':
      return useUi.setState((now) => (isCovered(now) ? now : { screen: 'chat', finding: {} }));
    case 'help':
      return openOverlay({ kind: command });
    case 'export':
      return openOverlay({ kind: command, ...currentChat() });
    case 'activity':
    case 'servers':
    case 'skills':
    case 'settings':
      return showScreen(command);
    case 'model':
    case 'mode':
      return useUi.setState({ screen: 'chat', overlay: undefined, menu: command });
    case 'context':
      showScreen('chat');
      return useUi.setState(({ contextOpen }) => ({ contextOpen: !contextOpen }));
    case 'compact':
      showScreen('chat');
      return act('chat.compact', currentChat());
  }
}

/** A template first needs its variables. */
export function attach(
  target: FileSummary | Pick<ResourceSummary, 'kind' | 'server' | 'uri' | 'name'>,
): void {
  showScreen('chat');
  if (target.kind === 'file' && target.chat)
    act('memory.attachChat', { ...currentChat(), from: target.chat.id });
  else if (target.kind === 'file' && target.madeIn)
    act('files.attach', { ...currentChat(), from: target.madeIn.chatId, name: target.name });
  else if (target.kind === 'file') act('draft.attachFile', { ...currentChat(), path: target.path });
  else if (target.kind === 'template') openOverlay({ kind: 'template', template: target });
  else act('draft.attachResource', { ...currentChat(), server: target.server, uri: target.uri });
}
