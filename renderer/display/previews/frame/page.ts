import { replaceDialogs } from './dialogs';
import { forwardDownloads } from './downloads';
import type { FromFrame } from './messages';
import { keepStorageInMemory } from './storage';

/** The app refuses every navigation anyway, but that would leave an empty frame. */
export function stayHere(): void {
  navigation.addEventListener(
    'navigate',
    (event) => event.destination.sameDocument || event.preventDefault(),
  );
}

/** Replaces this document with the page. The frame's policy stays, and decides whether its scripts run. */
export function writePage(html: string, tell: (message: FromFrame) => void): void {
  document.open();
  replaceDialogs(tell);
  forwardDownloads(tell);
  keepStorageInMemory();
  addEventListener('input', () => tell({ type: 'edited' }), { capture: true, once: true });
  addEventListener('error', ({ message }) => tell({ type: 'warning', reason: message }));
  addEventListener('securitypolicyviolation', ({ blockedURI }) => {
    if (/^(http|ws)/.test(blockedURI))
      tell({ type: 'warning', reason: `It asks for ${blockedURI}, and a preview has no network.` });
  });
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- nothing else parses a whole page and runs its scripts in order
  document.write(
    `<!doctype html><style>:where(html) { font-family: system-ui; scrollbar-width: thin }</style>${html}`,
  );
  document.close();
  const root = document.documentElement;
  const measure = (): void => {
    const overflows = root.scrollHeight > innerHeight;
    tell({ type: 'drawn', height: overflows ? root.scrollHeight : root.getBoundingClientRect().height });
  };
  measure();
  new ResizeObserver(() => root.scrollHeight > innerHeight && measure()).observe(root);
}
