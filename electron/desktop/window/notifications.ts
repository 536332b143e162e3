import { app, type BrowserWindow, Notification } from 'electron';
import type { Conversation } from '../../chat/conversation';
import type { Questions } from '../../questions/queue';
import type { Store } from '../../store/store';
import type { Mirror } from '../ipc/mirror';
import { dockBadge, otherWayToNotify } from './platform';
import { bringForward } from './window';

/** Some Linux desktops read a notification's body as markup. */
const plain = (text: string): string => text.replace(/[<>&]/g, ' ');

/** A chat that is out of sight says so on the desktop, and never takes over the window. */
export function notifyInBackground(
  { questions, conversation, store }: { questions: Questions; conversation: Conversation; store: Store },
  mirror: Mirror,
  window: BrowserWindow,
): void {
  // Each chat's latest notification. Without a reference it could be garbage collected, and its click lost.
  const shown = new Map<string, Notification>();
  const unseen = new Set<string>();
  const showBadge = (): void => {
    const badge = dockBadge(process.platform, unseen.size);
    if (badge !== undefined) app.dock?.setBadge(badge);
  };
  window.on('focus', () => {
    unseen.clear();
    showBadge();
  });
  const notifyOtherwise = (): void => {
    if (window.isDestroyed() || window.isFocused()) return;
    if (otherWayToNotify(process.platform) === 'bounce-dock') app.dock?.bounce();
    else window.flashFrame(true);
  };
  const notify = (chatId: string, body: string): void => {
    if (window.isDestroyed() || (window.isFocused() && chatId === mirror.chatId)) return;
    if (!window.isFocused()) unseen.add(chatId);
    showBadge();
    if (!Notification.isSupported()) notifyOtherwise();
    const notification = new Notification({
      title: store.chats.get(chatId).title || 'Trefoil',
      body: plain(body),
    });
    notification.on('click', () => {
      mirror.open(chatId);
      bringForward(window);
    });
    notification.on('failed', notifyOtherwise);
    shown.get(chatId)?.close();
    shown.set(chatId, notification);
    notification.show();
  };
  questions.raised.on(({ id, chatId, server, body }) => {
    if (questions.list.find((question) => question.chatId === chatId)?.id !== id) return;
    notify(
      chatId ?? mirror.chatId,
      body.kind === 'approval'
        ? `A tool from ${server} needs your consent.`
        : body.kind === 'skill'
          ? `A skill from ${server} needs your consent.`
          : `${server} has a question for you.`,
    );
  });
  conversation.jobs.idle.on(({ chatId, stopped }) => {
    const [last] = stopped ? [] : store.entries.page(chatId, 1);
    if (last?.kind === 'notice') notify(chatId, last.text);
    else if (last?.kind === 'assistant') notify(chatId, `${last.speaker ?? 'Claude'} has finished.`);
  });
}
