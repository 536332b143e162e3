import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { Emitter } from '#shared/base/emitter';
import { Problem } from '#shared/base/failure';
import { tryParseJson } from '#shared/json/json';
import type { ProxyQuestion } from '#shared/network/proxy';
import type { Vault } from '../../store/secrets/vault';
import type { Login, Proxy } from './proxy-variables';

const savedLogin = z.object({ name: z.string(), password: z.string() });

const vaultKey = (address: string): string => `proxy\n${address}\n`;
const isSame = (one?: Login, other?: Login): boolean =>
  one?.name === other?.name && one?.password === other?.password;

function unlessAborted(waiting: Promise<void>, signal?: AbortSignal | null): Promise<void> {
  signal?.throwIfAborted();
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal?.reason as Error);
    signal?.addEventListener('abort', abort, { once: true });
    void waiting.then(resolve).finally(() => signal?.removeEventListener('abort', abort));
  });
}

/** Each proxy's name and password: from its variable, from the vault, or else from the person. */
export class ProxyLogins {
  readonly changed = new Emitter();
  /** The login to try first, for each proxy that has asked for one. */
  readonly #current = new Map<string, Login>();
  /** Typed, and to be saved once the proxy has accepted it. */
  readonly #unproven = new Set<Login>();
  readonly #asking = new Map<string, { question: ProxyQuestion } & PromiseWithResolvers<undefined>>();
  readonly #cancelled = new Set<string>();

  constructor(private readonly vault: () => Pick<Vault, 'get' | 'set' | 'deleteAll'>) {}

  get question(): ProxyQuestion | null {
    return this.#asking.values().next().value?.question ?? null;
  }

  first({ address, login }: Proxy): Login | undefined {
    return this.#current.get(address) ?? login;
  }

  /** The login to try after `refused`. Requests that are refused together share one question. */
  async next(proxy: Proxy, refused: Login | undefined, signal?: AbortSignal | null): Promise<Login> {
    const { address } = proxy;
    const saved = this.#saved(address);
    // A wrong password that is sent again and again can lock an account.
    if (saved && isSame(saved, refused)) this.vault().deleteAll(vaultKey(address));
    if (refused && this.#current.get(address) === refused) this.#current.delete(address);
    if (refused) this.#unproven.delete(refused);

    let login = this.#current.get(address) ?? this.#saved(address);
    if (!login && !this.#cancelled.has(address)) {
      await unlessAborted(this.#ask(address, refused), signal);
      login = this.#current.get(address);
    }
    if (login) {
      this.#current.set(address, login);
      return login;
    }
    const fault = refused ? 'did not accept the name and password' : 'needs a name and password';
    throw new Problem(`The proxy ${new URL(address).host} ${fault}. Try again to enter them.`, 'retry');
  }

  accepted({ address }: Proxy, login: Login | undefined): void {
    if (login && this.#unproven.delete(login)) this.vault().set(vaultKey(address), JSON.stringify(login));
  }

  /** No login means Cancel. */
  answer(address: string, login: Login | null): void {
    const asking = this.#asking.get(address);
    if (!asking) return;
    if (login) {
      this.#current.set(address, login);
      this.#unproven.add(login);
    } else {
      this.#cancelled.add(address);
    }
    this.#asking.delete(address);
    asking.resolve(undefined);
    this.changed.emit();
  }

  /** Cancel holds until the person does something, so that a server that keeps reconnecting cannot nag. */
  mayAskAgain(): void {
    this.#cancelled.clear();
  }

  #saved(address: string): Login | undefined {
    return savedLogin.safeParse(tryParseJson(this.vault().get(vaultKey(address)) ?? '')).data;
  }

  #ask(address: string, refused?: Login): Promise<undefined> {
    let asking = this.#asking.get(address);
    if (!asking) {
      const question = { id: randomUUID(), address, refusedName: refused?.name };
      asking = { question, ...Promise.withResolvers<undefined>() };
      this.#asking.set(address, asking);
      this.changed.emit();
    }
    return asking.promise;
  }
}
