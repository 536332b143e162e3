import { randomUUID } from 'node:crypto';
import type { PermissionMode } from '#shared/settings/settings';
import type { Stranger } from '#shared/chat/addresses';
import type { AllowanceSummary } from '#shared/chat/chat';
import { Emitter } from '#shared/base/emitter';
import type { JsonObject } from '#shared/json/json';
import { fingerprint } from '../../base/hash';
import type { Chats, StoredAllowance } from '../../store/chats';
import { readCondition, surelyHolds } from './arguments/condition';
import type { Offer } from './offers';
import type { Subject } from './rules';

/** Held by an open view. `launch` is set while the person allows its calls. */
export interface ViewAllowance {
  id: string;
  chatId: string;
  server: string;
  launch?: string;
}

/** Held by a running script: the tools that the person has allowed or denied it, each with the chat's mode at that moment. */
export type ScriptAllowance = {
  server: string;
  subject: Subject;
  mode: PermissionMode;
  isAllowed: boolean;
}[];

const labelOf = ({ label, server }: StoredAllowance): string => label ?? `Every tool of ${server}`;
const idOf = ({ id, server }: StoredAllowance): string => id ?? `server ${server}`;

/** What the person has allowed for one chat, or while one view is open. Each lapses if its server is started differently. */
export class Allowances {
  readonly changed = new Emitter();
  readonly #views = new Set<ViewAllowance>();

  constructor(
    private readonly chats: Chats,
    private readonly launchOf: (server: string) => unknown,
  ) {}

  list(chatId: string): AllowanceSummary[] {
    const views = [...this.#views].filter((view) => view.chatId === chatId && this.coversView(view));
    return [
      ...this.#inForce(chatId).map((allowance) => ({ id: idOf(allowance), label: labelOf(allowance) })),
      ...views.map(({ id, server }) => ({ id, label: `Calls from the open view of ${server}` })),
    ];
  }

  /** The label of an allowance that covers this call, if one does. */
  covering(chatId: string, server: string, { tool }: Subject, args: JsonObject): string | undefined {
    const found = this.#inForce(chatId).find(({ server: own, tools, condition }) => {
      if (own !== server || (tools && !tools.includes(fingerprint(tool)))) return false;
      const needed = condition === undefined ? undefined : readCondition(condition);
      return condition === undefined || (needed !== undefined && surelyHolds(needed, args));
    });
    return found && labelOf(found);
  }

  /** The addresses and hosts that the person has not allowed this server to be given. */
  unallowed(chatId: string, server: string, strangers: Stranger[]): Stranger[] {
    const allowed = this.#inForce(chatId).flatMap((one) =>
      one.server === server ? (one.addresses ?? []) : [],
    );
    return strangers.filter(({ text }) => !allowed.includes(text));
  }

  coversView({ server, launch }: ViewAllowance): boolean {
    return launch === fingerprint(this.launchOf(server));
  }

  /** With no offer, allows the whole server. */
  add(chatId: string, server: string, offer?: Offer): void {
    const added: StoredAllowance = {
      server,
      launch: fingerprint(this.launchOf(server)),
      ...(offer && {
        id: randomUUID(),
        label: offer.label,
        tools: offer.tools.map(fingerprint),
        condition: offer.condition,
        addresses: offer.addresses,
      }),
    };
    const others = this.#stored(chatId).filter((other) => idOf(other) !== idOf(added));
    this.chats.setOptions(chatId, { allowedServers: [...others, added] });
  }

  addView(view: ViewAllowance): void {
    view.launch = fingerprint(this.launchOf(view.server));
    this.#views.add(view);
    this.changed.emit();
  }

  endView(view: ViewAllowance): void {
    view.launch = undefined;
    if (this.#views.delete(view)) this.changed.emit();
  }

  /** With no id, ends them all. */
  end(chatId: string, id?: string): void {
    for (const view of this.#views)
      if (view.chatId === chatId && (id ?? view.id) === view.id) this.endView(view);
    const kept = this.#stored(chatId).filter((allowance) => id !== undefined && idOf(allowance) !== id);
    this.chats.setOptions(chatId, { allowedServers: kept });
  }

  #stored(chatId: string): StoredAllowance[] {
    return this.chats.get(chatId).options.allowedServers ?? [];
  }

  #inForce(chatId: string): StoredAllowance[] {
    return this.#stored(chatId).filter(({ server, launch }) => launch === fingerprint(this.launchOf(server)));
  }
}
