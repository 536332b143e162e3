import './no-eval';
import type { CallToolResult, ReadResourceResult } from '@modelcontextprotocol/client';
import {
  AppBridge,
  getViewDisplayModes,
  type McpUiResourceMeta,
  PostMessageTransport,
} from '@modelcontextprotocol/ext-apps/app-bridge';
import { parseJson } from '#shared/json/exact-json';
import { type Call, isOpen } from '#shared/chat/calls';
import type { Input, RequestName, Result } from '#shared/contract';
import { rounded } from '#shared/json/exact-number';
import { messageOf } from '#shared/base/failure';
import { formatDuration } from '#shared/text/format';
import { LIMITS } from '#shared/base/limits';
import type { OpenView } from '#shared/content/views';
import { version } from '../../../package.json';
import { act, request } from '../../state/bridge';
import { setDraft, useDraft } from '../../state/draft';
import { DARK, hostContext } from './host-context';

export interface ViewEvents {
  onReady: (view: OpenView, mayFill: boolean) => void;
  onFailed: (reason: string) => void;
  onHeight: (pixels: number) => void;
  onFull: (full: boolean) => void;
  /** Resolves to whether the link was opened. */
  onLink: (url: string) => Promise<boolean>;
}

const TEARDOWN_MS = 1_000;
const CAPABILITIES = {
  openLinks: {},
  serverTools: {},
  serverResources: {},
  message: { text: {} },
  updateModelContext: { text: {}, image: {}, structuredContent: {} },
};

async function ask<Name extends RequestName>(name: Name, input: Input<Name>): Promise<Result<Name>> {
  const response = await request(name, input);
  if (!response.ok) throw new Error(response.failure.message);
  return response.value;
}

/** One view's frame and its conversation with the app, from loading to teardown. */
export class ViewFrame {
  readonly #holder = document.createElement('div');
  readonly #frame = document.createElement('iframe');
  readonly #bridge: AppBridge;
  readonly #closed = new AbortController();
  #view?: OpenView;
  #ready = false;
  #full = false;
  #resultSent = false;
  #lastMessage = '';

  constructor(
    private readonly container: HTMLElement,
    private call: Call,
    private readonly events: ViewEvents,
  ) {
    this.#bridge = new AppBridge(null, { name: 'Trefoil', version }, CAPABILITIES, {
      hostContext: hostContext(container, false),
    });
    this.#open().catch((error: unknown) => this.#fail(messageOf(error)));
  }

  update(call: Call, full: boolean): void {
    this.call = call;
    this.#full = full;
    this.#tell();
  }

  close(): void {
    this.#closed.abort();
    const remove = (): void => {
      void this.#bridge.close();
      this.#holder.remove();
      if (this.#view) act('view.close', { id: this.#view.id });
    };
    if (!this.#ready || !this.#holder.isConnected) return remove();
    // The call's card may be about to unmount. `moveBefore` moves the frame out without reloading it, so the
    // view can still save its state.
    document.body.moveBefore(Object.assign(this.#holder, { hidden: true }), null);
    this.#bridge.teardownResource({}, { timeout: TEARDOWN_MS }).then(remove, remove);
  }

  async #open(): Promise<void> {
    const { signal } = this.#closed;
    const view = (this.#view = await ask('view.open', { chatId: this.call.chatId, callId: this.call.id }));
    if (signal.aborted) {
      this.close();
      return;
    }

    const frame = Object.assign(this.#frame, {
      title: `View of ${this.call.tool}`,
      src: view.url,
      allow: "focus-without-user-activation 'none'",
    });
    frame.sandbox.add('allow-scripts', 'allow-same-origin', 'allow-forms');
    frame.style.cssText = 'display: block; width: 100%; height: 100%; border: 0';
    this.#holder.className = 'h-full';
    // In a shadow tree a frame is not listed in `parent.frames`, so no view can send messages to another.
    this.#holder.attachShadow({ mode: 'open' }).append(frame);
    this.container.append(this.#holder);

    const resized = new ResizeObserver(() => this.#tell());
    resized.observe(this.container);
    signal.addEventListener('abort', () => resized.disconnect());
    DARK.addEventListener('change', () => this.#tell(), { signal });
    setTimeout(
      () => this.#ready || this.#fail(`It did not start within ${formatDuration(LIMITS.viewStartMs)}.`),
      LIMITS.viewStartMs,
    );

    this.#answer(view);
    const target = frame.contentWindow as Window;
    await this.#bridge.connect(new PostMessageTransport(target, target));
  }

  #answer(view: OpenView): void {
    const { id } = view;
    const bridge = this.#bridge;
    const meta = { availableDisplayModes: view.displayModes } as McpUiResourceMeta;
    // A view that declares no modes leaves it to the host.
    const mayFill = (): boolean =>
      getViewDisplayModes(meta, bridge.getAppCapabilities())?.includes('fullscreen') ?? true;
    bridge.addEventListener('initialized', () => {
      if (this.#ready || this.#closed.signal.aborted) return;
      this.#ready = true;
      void bridge.sendToolInput({ arguments: rounded(this.call.arguments) });
      this.#tell();
      this.events.onReady(view, mayFill());
    });
    bridge.addEventListener(
      'sizechange',
      ({ height }) =>
        height !== undefined && !this.#full && !this.#closed.signal.aborted && this.events.onHeight(height),
    );
    bridge.oncalltool = async ({ name, arguments: args = {} }) =>
      (await ask('view.callTool', { id, tool: name, arguments: args })) as CallToolResult;
    bridge.onreadresource = async ({ uri }) =>
      (await ask('view.readResource', { id, uri })) as ReadResourceResult;
    bridge.onupdatemodelcontext = (context) => ask('view.setContext', { id, context }).then(() => ({}));
    bridge.onopenlink = async ({ url }) => ({ isError: !(await this.events.onLink(url)) });
    bridge.onmessage = ({ content }) =>
      Promise.resolve({
        isError: !this.#offerMessage(
          content.flatMap((block) => (block.type === 'text' ? [block.text] : [])).join('\n'),
        ),
      });
    bridge.onrequestdisplaymode = ({ mode }) => {
      // A view may fill the window only just after the person has clicked or typed in it.
      const inUse = document.activeElement === this.#holder && navigator.userActivation.isActive;
      const full = mode === 'inline' ? false : this.#full || (mode === 'fullscreen' && inUse && mayFill());
      this.events.onFull(full);
      return Promise.resolve({ mode: full ? 'fullscreen' : 'inline' });
    };
  }

  /** It replaces the view's last message while that is still unsent, so that a view cannot flood the composer. */
  #offerMessage(message: string): boolean {
    const { chatId, text } = useDraft.getState();
    if (chatId !== this.call.chatId || message === '' || message.length > LIMITS.messageChars) return false;
    const replaces = this.#lastMessage !== '' && text.includes(this.#lastMessage);
    setDraft(
      replaces
        ? text.replace(this.#lastMessage, () => message)
        : [text, message].filter(Boolean).join('\n\n'),
    );
    this.#lastMessage = message;
    this.events.onFull(false);
    return true;
  }

  #tell(): void {
    if (!this.#ready || this.#closed.signal.aborted) return;
    this.#bridge.setHostContext(hostContext(this.container, this.#full));
    if (this.#resultSent || isOpen(this.call)) return;
    this.#resultSent = true;
    this.#sendResult().catch((error: unknown) => this.#fail(messageOf(error)));
  }

  async #sendResult(): Promise<void> {
    const { outcome, state } = this.call;
    if (!outcome?.raw) return this.#bridge.sendToolCancelled({ reason: state });
    const result = parseJson(await ask('blob.text', { blob: outcome.raw })) as CallToolResult;
    return this.#bridge.sendToolResult(result);
  }

  #fail(reason: string): void {
    if (!this.#closed.signal.aborted) this.events.onFailed(reason);
  }
}
