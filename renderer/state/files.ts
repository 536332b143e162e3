import { useMemo } from 'react';
import { filesOf } from '#shared/chat/calls';
import type { GrowingCall } from '#shared/chat/chat';
import type { ChatFile } from '#shared/chat/files';
import { type MirroredState, useApp, useChatId } from './app';
import { useRequest } from './requests';
import { useTranscript } from './transcript';
import { useUi } from './ui';

/** The person has closed the panel during this turn, so Claude's further writing leaves it closed. */
let isDismissed = false;

export function showFile(name: string, version?: string): void {
  useUi.setState({ enlarged: { chatId: useApp.getState().chat.id, name, version }, contextOpen: false });
}

export function closePanel(): void {
  const { activities, chat } = useApp.getState();
  isDismissed = chat.id in activities;
  useUi.setState(({ focusRequests }) => ({ enlarged: undefined, focusRequests: focusRequests + 1 }));
}

/** Shows the file that Claude is writing, unless the person is at work in the panel. */
export function followClaude(name: string): void {
  const shown = useUi.getState().enlarged;
  // A page may be running there, with what has been typed into it.
  const hasPage =
    shown?.chatId === useApp.getState().chat.id &&
    ('block' in shown ? shown.block.kind === 'page' : shown.name !== name && /\.html?$/i.test(shown.name));
  const isInUse = hasPage || Boolean(document.activeElement?.closest('[data-editor]'));
  if (!isDismissed && !isInUse) showFile(name);
}

export function fileBeingWritten({ activities, chat }: MirroredState): GrowingCall['file'] {
  const step = activities[chat.id]?.step;
  return step?.kind === 'replying' ? step.writing?.file : undefined;
}

useApp.subscribe((now, before) => {
  if (!now.loaded || !before.loaded) return;
  if (!(now.chat.id in now.activities)) isDismissed = false;
  const name = fileBeingWritten(now)?.name;
  if (name !== undefined && name !== fileBeingWritten(before)?.name) followClaude(name);
});

/** The open chat's files. They are read again when a message, an edit or a call may have added a version. */
export function useFiles(): ChatFile[] | undefined {
  const chatId = useChatId();
  const opened = useTranscript((state) => state.opened);
  const marks = useTranscript(
    ({ items, calls }) =>
      `${items.findLast(({ kind }) => kind === 'user' || kind === 'file')?.id ?? ''} ${Object.values(calls)
        .flatMap(filesOf)
        .map(({ version }) => version)
        .join()}`,
  );
  // The list needs the whole chat, as its cost does, so it waits until that has been read.
  const isRead = useApp(({ cost }) => cost !== undefined);
  const revision = useMemo(() => [opened, marks], [opened, marks]);
  const { value, loading } = useRequest('files.list', isRead ? { chatId } : undefined, revision);
  return loading ? undefined : value;
}
