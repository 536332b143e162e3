import { EVENT_CHANNEL } from '#shared/channels';
import type { Event } from '#shared/contract';
import { showOpenedBundle } from '../screens/servers/adding/open-bundle';
import { useApp } from './app';
import { act } from './bridge';
import { runCommand } from './commands';
import { saveDraft, setDraft, useDraft } from './draft';
import { followClaude } from './files';
import { firstPaint } from './first-paint';
import { noteCall } from './tool-runs';
import { byId, useTranscript } from './transcript';
import { showFailure } from './ui';

function apply(event: Event): void {
  switch (event.name) {
    case 'state':
      return useApp.setState(event.payload);
    case 'chat.opened': {
      const { draft, calls, focus, before, after, ...snapshot } = event.payload;
      const sameChat = snapshot.chatId === useDraft.getState().chatId;
      saveDraft();
      useDraft.setState({ chatId: snapshot.chatId, switching: false, ...(sameChat ? {} : { text: draft }) });
      useTranscript.setState({ ...snapshot, before, after, calls: byId(calls), opened: { focus } });
      return useApp.setState({ loaded: true });
    }
    case 'chat.item':
      return useTranscript.setState(({ items, after }) =>
        after === undefined && event.payload.id > (items.at(-1)?.id ?? 0)
          ? { items: [...items, event.payload] }
          : {},
      );
    case 'chat.call':
      if (event.payload.outcome?.file) followClaude(event.payload.outcome.file.name);
      return useTranscript.setState(({ calls }) => ({
        calls: { ...calls, [event.payload.id]: event.payload },
      }));
    case 'servers.call':
      return noteCall(event.payload);
    case 'chat.delta': {
      const { index, type, text } = event.payload;
      return useTranscript.setState(({ streaming }) => ({
        streaming: streaming.map((segment, position) =>
          position === index && segment.type === type ? { ...segment, text: segment.text + text } : segment,
        ),
      }));
    }
    case 'chat.streaming':
      return useTranscript.setState({ streaming: event.payload });
    case 'chat.streamEnded':
      return useTranscript.setState({ streaming: [] });
    case 'draft.restored':
      return setDraft([event.payload, useDraft.getState().text].filter(Boolean).join('\n\n'));
    case 'failure':
      return showFailure(event.payload);
    case 'bundle.opened':
      return showOpenedBundle(event.payload);
    case 'command':
      return useApp.getState().loaded && runCommand(event.payload);
  }
}

/** Makes the stores mirror main. */
export function followMain(): void {
  window.addEventListener(EVENT_CHANNEL, (event) => (event as CustomEvent<Event[]>).detail.forEach(apply));
  window.trefoil.startEvents();
  window.addEventListener('beforeunload', saveDraft);

  void firstPaint.then(() => act('app.painted', {}));
}
