import { randomUUID } from 'node:crypto';
import { parseJson, stringifyJson } from '#shared/json/exact-json';
import type { Call } from '#shared/chat/calls';
import { Problem } from '#shared/base/failure';
import { formatNumber } from '#shared/text/format';
import { asArray, asObject, asString, asStrings, type JsonObject } from '#shared/json/json';
import { LIMITS } from '#shared/base/limits';
import { type OpenView, VIEW_SCHEME, VIEW_TYPE } from '#shared/content/views';
import { refuseIfLarge } from '../context/attachment';
import type { Drafts } from '../context/drafts';
import type { AttachmentReader } from '../context/reader';
import type { Servers } from '../servers/servers';
import type { Store } from '../store/store';
import { isVisibleTo } from '../servers/catalog';
import { NotRun } from '../servers/session/operation';
import { decodeText } from '../base/text';
import { saveIfPossible, untilSaved } from '../store/sqlite/faults';
import type { ViewAllowance } from '../tools/permission/allowances';
import type { Consent } from '../tools/permission/consent';
import type { ToolRunner } from '../tools/runner';
import { serverTarget, type Target } from '../tools/target';
import { type ViewPolicy, viewPolicy } from './view-policy';

interface View {
  call: Call;
  server: string;
  html: string;
  policy: ViewPolicy;
  allowance: ViewAllowance;
  closed: AbortController;
  requests: number;
  denials: number;
}

export interface ViewNeeds {
  store: Store;
  servers: Servers;
  consent: Consent;
  runner: ToolRunner;
  drafts: Drafts;
  reader: AttachmentReader;
}

const KEPT_READS = 1_000;
/** After this many denials in a row a view may not ask again, since each question hides the composer. */
const MOST_DENIALS = 3;

function refuseIfLong(message: JsonObject): void {
  if (stringifyJson(message).length > LIMITS.viewMessageChars)
    throw new Problem(
      `A view can send at most ${formatNumber(LIMITS.viewMessageChars)} characters at a time.`,
    );
}

/** The MCP Apps that are on screen. Each is tied here to its own server, whatever its frame may say. */
export class AppViews {
  readonly #open = new Map<string, View>();

  constructor(private readonly needs: ViewNeeds) {}

  get ids(): string[] {
    return [...this.#open.keys()];
  }

  get addresses(): string[] {
    return [...new Set([...this.#open.values()].flatMap(({ policy }) => policy.addresses))];
  }

  page(id: string): Pick<View, 'html' | 'policy'> | undefined {
    return this.#open.get(id);
  }

  async open(chatId: string, callId: string): Promise<OpenView> {
    const call = this.needs.store.calls.get(chatId, callId);
    if (!call?.view?.startsWith('ui://') || !call.server)
      throw new Problem('Its address is not a ui:// resource.');
    const { contents } = await this.needs.servers
      .get(call.server)
      .readResource(call.view, { chatId, quiet: true });
    const { mimeType, text, blob, _meta } = asObject(asArray(contents)[0]);
    const html = asString(text) ?? decodeText(Buffer.from(asString(blob) ?? '', 'base64'));
    if (asString(mimeType)?.replace(/[\s"]/g, '').toLowerCase() !== VIEW_TYPE)
      throw new Problem(`Its resource is not of the type ${VIEW_TYPE}.`);
    refuseIfLarge(html.length);

    const listed = this.needs.servers.get(call.server).catalog.resources.find(({ uri }) => uri === call.view);
    const { csp = listed?.csp, availableDisplayModes: modes = listed?.displayModes } = asObject(
      asObject(_meta).ui,
    );
    const policy = viewPolicy(csp);
    const id = randomUUID();
    this.#open.set(id, {
      call,
      server: call.server,
      html,
      policy,
      allowance: { id, chatId, server: call.server },
      closed: new AbortController(),
      requests: 0,
      denials: 0,
    });
    return {
      id,
      url: `${VIEW_SCHEME}://${id}/`,
      addresses: policy.addresses,
      displayModes: Array.isArray(modes) ? asStrings(modes) : undefined,
    };
  }

  /** Closing a view withdraws its questions, cancels its calls and ends its allowance. */
  close(id: string): void {
    const view = this.#open.get(id);
    view?.closed.abort();
    if (view) this.needs.consent.allowances.endView(view.allowance);
    this.#open.delete(id);
  }

  callTool(id: string, tool: string, args: JsonObject): Promise<JsonObject> {
    const { runner, store } = this.needs;
    return this.#request(id, async (view) => {
      refuseIfLong(args);
      if (view.denials >= MOST_DENIALS) throw new Problem('The user has denied this view’s calls.');
      const { chatId, entryId, id: parent } = view.call;
      const queued: Call = {
        id: randomUUID(),
        chatId,
        entryId,
        origin: 'view',
        parent,
        server: view.server,
        tool,
        arguments: args,
        state: 'queued',
      };
      const { outcome, state, approver } = await runner.run(queued, () => this.#target(view, tool), {
        signal: view.closed.signal,
        keep: (save) => untilSaved(save, view.closed.signal),
      });
      if (approver?.by === 'person') view.denials = state === 'denied' ? view.denials + 1 : 0;
      saveIfPossible(() => store.calls.trimViewReads(view.call, KEPT_READS));
      return outcome?.raw
        ? asObject(parseJson(store.blobs.text(outcome.raw)))
        : { isError: true, content: outcome?.blocks };
    });
  }

  readResource(id: string, uri: string): Promise<JsonObject> {
    return this.#request(id, ({ server, call, closed }) =>
      this.needs.servers
        .get(server)
        .readResource(uri, { chatId: call.chatId, signal: closed.signal, quiet: true }),
    );
  }

  /** What a view wants Claude to know waits in the composer, where it can be seen, costed and removed. */
  setContext(id: string, context: JsonObject): void {
    const { drafts, reader } = this.needs;
    const { server, call } = this.#get(id);
    const { chatId } = call;
    refuseIfLong(context);
    if (asArray(context.content).length === 0 && context.structuredContent == null) {
      const chip = drafts
        .chips(chatId)
        .find(({ source }) => source.kind === 'view' && source.callId === call.id);
      if (chip) drafts.remove(chatId, chip.id);
      return;
    }
    const source = { kind: 'view' as const, server, callId: call.id };
    const name = `${call.tool} view`;
    drafts.attach(chatId, source, {
      name,
      read: ({ signal }) => reader.result({ chatId, signal }, name, source, context),
    });
  }

  #get(id: string): View {
    const view = this.#open.get(id);
    if (!view) throw new Problem('That view has been closed.');
    return view;
  }

  async #request(id: string, work: (view: View) => Promise<JsonObject>): Promise<JsonObject> {
    const view = this.#get(id);
    if (view.requests >= LIMITS.requestsPerView)
      throw new Problem(`A view can have at most ${LIMITS.requestsPerView} requests under way.`);
    view.requests++;
    return work(view).finally(() => view.requests--);
  }

  #target({ server, allowance }: View, tool: string): Target {
    const connection = this.needs.servers.running(server);
    const definition = connection.catalog.tools.find(({ name }) => name === tool);
    if (!definition || !isVisibleTo('app', definition))
      throw new NotRun(`${server} has no tool ${tool} that a view may call.`);
    return { ...serverTarget(connection, definition), view: allowance };
  }
}
