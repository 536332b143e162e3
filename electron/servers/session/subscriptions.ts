import { setTimeout as delay } from 'node:timers/promises';
import type { Client, SubscriptionFilter } from '@modelcontextprotocol/client';
import type { Dispose } from '#shared/base/emitter';
import { messageOf } from '#shared/base/failure';
import type { ServerLog } from '../log';

const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 30_000;

/** Asks for change notices, in either protocol generation. */
export class Subscriptions {
  constructor(
    private readonly client: Client,
    private readonly log: ServerLog,
    private readonly closed: AbortSignal,
    /** A stream that had been open could not be opened again. */
    private readonly onBroken: (error: unknown) => void,
  ) {}

  get #isModern(): boolean {
    return this.client.getProtocolEra() === 'modern';
  }

  /** Subscribes to list changes, which older servers announce unasked. Settles once the first try succeeds or fails. */
  async toLists(onResumed: () => void): Promise<void> {
    const { tools, prompts, resources } = this.client.getServerCapabilities() ?? {};
    const filter = {
      ...(tools?.listChanged && { toolsListChanged: true }),
      ...(prompts?.listChanged && { promptsListChanged: true }),
      ...(resources?.listChanged && { resourcesListChanged: true }),
    };
    if (!this.#isModern || Object.keys(filter).length === 0) return;
    await new Promise<void>((tried) => void this.#keepListening(filter, this.closed, onResumed, tried));
  }

  toResource(uri: string, onResumed: () => void): Dispose {
    if (this.#isModern) {
      const ended = new AbortController();
      void this.#keepListening(
        { resourceSubscriptions: [uri] },
        AbortSignal.any([this.closed, ended.signal]),
        onResumed,
      );
      return () => ended.abort();
    }
    const report = (error: unknown): void =>
      void this.log.add('status', `Subscription to ${uri}: ${messageOf(error)}`);
    this.client.subscribeResource({ uri }).catch(report);
    return () => {
      if (!this.closed.aborted) this.client.unsubscribeResource({ uri }).catch(report);
    };
  }

  /** The SDK does not reopen a stream that drops. Notices may have been missed meanwhile, hence `onResumed`. */
  async #keepListening(
    filter: SubscriptionFilter,
    signal: AbortSignal,
    onResumed: () => void,
    onTried?: () => void,
  ): Promise<void> {
    const isWanted = (): boolean => !signal.aborted;
    let wasOpen = false;
    for (
      let attempt = 0, wait = FIRST_WAIT_MS;
      isWanted();
      attempt++, wait = Math.min(2 * wait, LONGEST_WAIT_MS)
    ) {
      const startedAt = Date.now();
      try {
        const subscription = await this.client.listen(filter, { signal });
        wasOpen = true;
        onTried?.();
        if (attempt > 0) onResumed();
        await subscription.closed;
      } catch (error) {
        this.log.add('status', `Change notices stopped: ${messageOf(error)}`);
        if (wasOpen && isWanted()) this.onBroken(error);
      }
      onTried?.();
      if (Date.now() - startedAt > LONGEST_WAIT_MS) wait = FIRST_WAIT_MS;
      await delay(wait, undefined, { signal }).catch(() => undefined);
    }
  }
}
