import { WebContentsView } from 'electron';
import { blobUrl } from '#shared/content/content';
import { type Fitting, IMAGES_HOST } from '#shared/content/images';
import type { FitImage } from '../content/images';

const DECODE_MS = 60_000;
const IDLE_MS = 10_000;

type Fitted = Fitting | string | undefined;

/** Has images decoded in a hidden page (`renderer/display/images/`), one at a time, and ends the page if one takes too long. */
export class ImageFitter {
  #page?: { view: WebContentsView; loaded: Promise<void> };
  #idle?: NodeJS.Timeout;
  #queue: Promise<unknown> = Promise.resolve();

  readonly fit: FitImage = ({ blob, mimeType }) => {
    const call = `fitImage(${JSON.stringify(blobUrl(blob, mimeType, IMAGES_HOST))})`;
    const turn = this.#queue.then(() => this.#evaluate(call));
    this.#queue = turn;
    return turn;
  };

  async #evaluate(call: string): Promise<Fitted> {
    clearTimeout(this.#idle);
    const { view, loaded } = (this.#page ??= this.#open());
    const { promise: gaveUp, resolve } = Promise.withResolvers<undefined>();
    const giveUp = (): void => {
      this.#close();
      resolve(undefined);
    };
    const contents = view.webContents.once('render-process-gone', giveUp);
    const timer = setTimeout(giveUp, DECODE_MS);
    const drawing = loaded.then(() => contents.executeJavaScript(call) as Promise<Fitted>);
    try {
      return await Promise.race([drawing.catch(() => undefined), gaveUp]);
    } finally {
      clearTimeout(timer);
      contents.off('render-process-gone', giveUp);
      this.#idle = setTimeout(() => this.#close(), IDLE_MS).unref();
    }
  }

  #open(): { view: WebContentsView; loaded: Promise<void> } {
    const view = new WebContentsView({
      webPreferences: { sandbox: true, spellcheck: false, backgroundThrottling: false },
    });
    return { view, loaded: view.webContents.loadURL(`trefoil://${IMAGES_HOST}/display/images/index.html`) };
  }

  #close(): void {
    this.#page?.view.webContents.close();
    this.#page = undefined;
  }
}
