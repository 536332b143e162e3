import { formatDuration, truncate } from '#shared/text/format';
import { asObject, asString } from '#shared/json/json';
import { LIMITS } from '#shared/base/limits';
import { act, request } from '../../state/bridge';
import { showFailure } from '../../state/ui';
import { DARK } from '../views/host-context';
import type { Content, ImageFormat, ToFrame } from './frame/messages';
import { currentTheme } from './theme';

export interface FrameOptions {
  title: string;
  content: Content;
  isLarge: boolean;
  runsScripts: boolean;
}

export interface FrameEvents {
  onDrawn: (height: number) => void;
  onFailed: (reason: string) => void;
  onWarning: (reason: string) => void;
  /** The person has typed or chosen something in a page. */
  onEdited?: () => void;
}

const PING_MS = 1_000;
const REASON_CHARS = 600;
const DOWNLOAD_MEGABYTES = 100;

/** One preview's frame. It has an origin, and so a process, of its own, which ends when the frame is removed. */
export class PreviewFrame {
  readonly #holder = document.createElement('div');
  readonly #channel = new MessageChannel();
  readonly #closed = new AbortController();
  #unanswered = 0;
  #savingAs?: string;
  #isDownloading = false;

  constructor(
    private readonly container: HTMLElement,
    private readonly options: FrameOptions,
    private readonly events: FrameEvents,
  ) {
    this.#holder.className = 'h-full';
    container.append(this.#holder);
    this.#channel.port1.onmessage = ({ data }) => this.#hear(data);
    void this.#open();
  }

  save(format: ImageFormat, baseName: string): void {
    this.#savingAs = `${baseName}.${format}`;
    this.#tell({ type: 'export', format });
  }

  /** Shows the frame elsewhere, without loading it again, until the returned function is called. */
  lendTo(place: HTMLElement): () => void {
    this.#moveTo(place);
    return () => this.#moveTo(this.container);
  }

  #moveTo(place: HTMLElement): void {
    if (place.isConnected && this.#holder.isConnected) place.moveBefore(this.#holder, null);
  }

  close(): void {
    this.#channel.port1.close();
    this.#holder.remove();
    this.#closed.abort();
  }

  async #open(): Promise<void> {
    const { signal } = this.#closed;
    const { title, content, runsScripts } = this.options;
    const response = await request('view.openPreview', { runsScripts });
    if (!response.ok) {
      this.events.onFailed(response.failure.message);
      return;
    }
    const { id, url } = response.value;
    if (signal.aborted) {
      act('view.close', { id });
      return;
    }

    const frame = Object.assign(document.createElement('iframe'), {
      title,
      src: url,
      // Chromium lets a frame write to the clipboard only after a click or a key in it.
      allow: `focus-without-user-activation 'none'${runsScripts ? '; clipboard-write' : ''}`,
    });
    frame.sandbox.add('allow-scripts', 'allow-same-origin', 'allow-forms');
    frame.style.cssText = 'display: block; width: 100%; height: 100%; border: 0';
    if (content.kind === 'page') frame.style.background = 'white';
    let watch: number | undefined;
    const connect = (): void => {
      frame.contentWindow?.postMessage(null, new URL(url).origin, [this.#channel.port2]);
      void this.#watchMemory(id);
      this.#draw();
      watch = window.setInterval(() => this.#ping(), PING_MS);
      // A page follows the theme by its own style sheet, if at all.
      if (content.kind !== 'page') DARK.addEventListener('change', () => this.#draw(), { signal });
    };
    frame.addEventListener('load', connect, { once: true, signal });
    signal.addEventListener('abort', () => {
      clearInterval(watch);
      act('view.close', { id });
    });
    // In a shadow tree a frame is not listed in `parent.frames`, so no other frame can send messages to it.
    this.#holder.attachShadow({ mode: 'open' }).append(frame);
  }

  async #watchMemory(id: string): Promise<void> {
    const response = await request('preview.watch', { id });
    if (response.ok && response.value && !this.#closed.signal.aborted) this.events.onFailed(response.value);
  }

  /** A page gets one save dialog at a time, and only just after the person has acted in it. */
  async #download(name: string, blob: Blob): Promise<void> {
    if (this.#isDownloading) {
      this.events.onWarning('It offered several files at once, and a preview saves one at a time.');
    } else if (!navigator.userActivation.isActive || !this.#holder.shadowRoot?.activeElement) {
      this.events.onWarning('It tried to save a file without a click.');
    } else if (blob.size > DOWNLOAD_MEGABYTES * 1_000_000) {
      this.events.onWarning(`Its download is larger than ${DOWNLOAD_MEGABYTES} MB.`);
    } else {
      this.#isDownloading = true;
      try {
        const response = await request('file.save', {
          name,
          content: new Uint8Array(await blob.arrayBuffer()),
        });
        if (!response.ok) showFailure(response.failure);
      } finally {
        this.#isDownloading = false;
      }
    }
  }

  #tell(message: ToFrame): void {
    this.#channel.port1.postMessage(message);
  }

  #draw(): void {
    const { content, isLarge } = this.options;
    this.#tell({ type: 'draw', drawing: { content, isLarge, theme: currentTheme() } });
  }

  /** Pings are counted rather than timed, so that a computer which slept is not taken for a frame that hung. */
  #ping(): void {
    if (this.#unanswered++ * PING_MS < LIMITS.previewSilenceMs) this.#tell({ type: 'ping' });
    else
      this.events.onFailed(
        `It did not respond for ${formatDuration(LIMITS.previewSilenceMs)}, and was ended.`,
      );
  }

  /** A page's scripts can get hold of the port, so nothing that comes from it is trusted. */
  #hear(data: unknown): void {
    const { type, height, bytes, name, blob, reason: given } = asObject(data);
    const reason = truncate(asString(given) ?? '', REASON_CHARS);
    this.#unanswered = 0;
    const isLent = this.#holder.parentNode !== this.container;
    if (type === 'drawn' && typeof height === 'number' && !isLent)
      this.events.onDrawn(Math.ceil(height) || 0);
    if (type === 'failed') this.events.onFailed(reason);
    if (type === 'warning') this.events.onWarning(reason);
    if (type === 'edited') this.events.onEdited?.();
    if (type === 'download' && blob instanceof Blob)
      void this.#download(truncate(asString(name) ?? '', REASON_CHARS) || 'download', blob);
    if (type === 'exported' && this.#savingAs && bytes instanceof Uint8Array) {
      act('file.save', { name: this.#savingAs, content: new Uint8Array(bytes) });
      this.#savingAs = undefined;
    }
  }
}
