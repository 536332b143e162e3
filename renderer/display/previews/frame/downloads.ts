import type { FromFrame } from './messages';

/** The sandbox refuses every download. So the bytes of one that the page made itself go to the app, which asks where to save. */
export function forwardDownloads(tell: (message: FromFrame) => void): void {
  const send = async ({ href, download }: HTMLAnchorElement): Promise<void> => {
    if (!/^(blob|data):/.test(href)) throw new Error('a preview has no network');
    // This starts within the click, since a page often revokes the address straight after it.
    const blob = await (await fetch(href)).blob();
    tell({ type: 'download', name: download, blob });
  };
  const onClick = (event: Event): void => {
    const link = event.currentTarget;
    if (event.defaultPrevented || !(link instanceof HTMLAnchorElement)) return;
    if (!link.hasAttribute('download') && !/^(blob|data):/.test(link.href)) return;
    event.preventDefault();
    // Such a link is only a button, whose own handler makes the file.
    if (/^(#|javascript:|$)/.test(link.getAttribute('href') ?? '')) return;
    send(link).catch((error: unknown) =>
      tell({
        type: 'warning',
        reason: `Its download failed: ${error instanceof Error ? error.message : ''}.`,
      }),
    );
  };
  // Added last, so that it sees the address which the link's own handlers set.
  const follow = (target: EventTarget): void => {
    if (target instanceof HTMLAnchorElement) target.addEventListener('click', onClick, { once: true });
  };
  addEventListener('click', (event) => event.composedPath().forEach(follow), { capture: true });
  // A click on a link that is not in the document never reaches the window.
  Object.assign(HTMLAnchorElement.prototype, {
    click(this: HTMLAnchorElement): void {
      follow(this);
      HTMLElement.prototype.click.call(this);
    },
    dispatchEvent(this: HTMLAnchorElement, event: Event): boolean {
      if (event.type === 'click') follow(this);
      return EventTarget.prototype.dispatchEvent.call(this, event);
    },
  });
}
