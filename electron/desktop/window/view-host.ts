import { randomUUID } from 'node:crypto';
import { type BrowserWindow, protocol, type Session } from 'electron';
import { type OpenView, VIEW_SCHEME } from '#shared/content/views';
import { AppViews, type ViewNeeds } from '../../apps/app-views';
import { previewPolicy, type ViewPolicy } from '../../apps/view-policy';
import { proxyFor } from '../network/system-proxy';
import { APP_ORIGIN, devHosts, headersFor, ownFile } from './pages';
import { allowOnly } from './security';

const NOWHERE = 'http://nowhere.invalid:1';

const hostOf = (address: string): string => address.split('/')[2] ?? '';

function framed(body: BodyInit, type: string, { header }: ViewPolicy): Response {
  const headers = headersFor(type, `${header}; frame-ancestors ${APP_ORIGIN}`);
  return new Response(body, { headers: { ...headers, 'x-dns-prefetch-control': 'off' } });
}

/** Serves each open view and preview from an origin of its own, and opens the network to what the views declared. */
export class ViewHost {
  readonly views: AppViews;
  readonly #session: Session;
  readonly #previews = new Map<string, { runsScripts: boolean }>();
  #gate: Promise<void> = Promise.resolve();

  constructor(needs: ViewNeeds, { webContents }: BrowserWindow) {
    this.views = new AppViews(needs);
    this.#session = webContents.session;
    webContents.setWebRTCIPHandlingPolicy('disable_non_proxied_udp');
    webContents.on('did-navigate', () => {
      for (const id of [...this.views.ids, ...this.#previews.keys()]) void this.close(id);
    });
    protocol.handle(VIEW_SCHEME, ({ url }) =>
      this.#serve(url).catch(() => new Response(null, { status: 404 })),
    );
  }

  async #serve(url: string): Promise<Response> {
    const { host, pathname } = new URL(url);
    const preview = this.#previews.get(host);
    if (preview) {
      const { data, type } = await ownFile(url);
      return framed(data, type, previewPolicy(preview.runsScripts));
    }
    const page = pathname === '/' ? this.views.page(host) : undefined;
    if (!page) throw new Error('No such view');
    return framed(page.html, 'text/html; charset=utf-8', page.policy);
  }

  async openPreview(runsScripts: boolean): Promise<OpenView> {
    const id = randomUUID();
    this.#previews.set(id, { runsScripts });
    await this.#updateGate();
    return { id, url: `${VIEW_SCHEME}://${id}/display/previews/frame/index.html`, addresses: [] };
  }

  async open(chatId: string, callId: string): Promise<OpenView> {
    const view = await this.views.open(chatId, callId);
    await this.#updateGate();
    return view;
  }

  async close(id: string): Promise<void> {
    if (!this.#previews.delete(id)) this.views.close(id);
    await this.#updateGate();
    // A frame's storage is filed under the page that holds it, where clearing its origin alone would miss it.
    await this.#session.clearData({
      origins: [`${VIEW_SCHEME}://${id}`],
      originMatchingMode: 'origin-in-all-contexts',
      dataTypes: ['localStorage', 'indexedDB', 'fileSystems', 'serviceWorkers'],
    });
  }

  /**
   * WebRTC and preconnect hints obey no content policy, but they do obey the proxy, so every undeclared host is
   * sent to a proxy that does not exist. If a declared host needs the system's proxy, all hosts use that instead.
   * The proxy cannot tell one frame from another, so while a preview runs its own scripts, no host is let through.
   */
  #updateGate(): Promise<void> {
    return (this.#gate = this.#gate.then(async () => {
      const isShut = this.#previews.values().some(({ runsScripts }) => runsScripts);
      const hosts = (isShut ? [] : this.views.addresses).map((address) =>
        hostOf(address).replace(/:\*$/, ''),
      );
      const proxies = await Promise.all(
        hosts.map((host) => proxyFor(`https://${host.replace('*.', '')}`).catch(() => '')),
      );
      allowOnly(hosts);
      await this.#session.setProxy(
        proxies.some(Boolean)
          ? { mode: 'system' }
          : { proxyRules: NOWHERE, proxyBypassRules: ['<-loopback>', ...hosts, ...devHosts].join(',') },
      );
    }));
  }
}
