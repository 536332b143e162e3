import { Problem } from '#shared/base/failure';
import { asObject, asString } from '#shared/json/json';
import { act, request } from '../../state/bridge';
import { ON_PAPER } from '../previews/palettes';
import type { Content, ImageFormat, ToFrame } from '../previews/frame/messages';
import { currentTheme } from '../previews/theme';

const DRAW_MS = 30_000;
/** Inside the window, since a frame that is out of sight is not laid out. About as wide as a page's text. */
const UNSEEN = 'position: fixed; top: 0; left: 0; width: 660px; height: 480px; opacity: 0; z-index: -1';

/** Draws in a preview's sandbox, which has no network, and gives the image. */
export async function drawUnseen(content: Content, format: ImageFormat): Promise<Uint8Array<ArrayBuffer>> {
  const response = await request('view.openPreview', { runsScripts: false });
  if (!response.ok) throw new Problem(response.failure.message);
  const { id, url } = response.value;
  const { promise, resolve, reject } = Promise.withResolvers<Uint8Array<ArrayBuffer>>();
  const { port1, port2 } = new MessageChannel();
  const tell = (message: ToFrame): void => port1.postMessage(message);
  port1.onmessage = ({ data }): void => {
    const { type, bytes, reason } = asObject(data);
    if (type === 'drawn') tell({ type: 'export', format });
    if (type === 'exported' && bytes instanceof Uint8Array) resolve(new Uint8Array(bytes));
    if (type === 'failed' || type === 'warning') reject(new Problem(asString(reason) ?? ''));
  };

  const frame = Object.assign(document.createElement('iframe'), { src: url });
  frame.sandbox.add('allow-scripts', 'allow-same-origin');
  frame.style.cssText = UNSEEN;
  const connect = (): void => {
    frame.contentWindow?.postMessage(null, new URL(url).origin, [port2]);
    tell({ type: 'draw', drawing: { content, isLarge: false, theme: { ...currentTheme(), ...ON_PAPER } } });
  };
  frame.addEventListener('load', connect, { once: true });
  // In a shadow tree a frame is not listed in `parent.frames`, so no other frame can send messages to it.
  const holder = Object.assign(document.createElement('div'), { inert: true });
  holder.attachShadow({ mode: 'open' }).append(frame);
  document.body.append(holder);
  const timer = setTimeout(() => reject(new Problem('It took too long to draw.')), DRAW_MS);
  try {
    return await promise;
  } finally {
    clearTimeout(timer);
    port1.close();
    holder.remove();
    act('view.close', { id });
  }
}
