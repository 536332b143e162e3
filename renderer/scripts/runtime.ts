import { Buffer } from 'buffer';
import type { FromScript, ToScript } from '#shared/scripts/messages';
import { chatApi } from './chat-api';
import { describeError, NOTHING_LEFT } from './errors';
import { Host } from './host';
import { Modules } from './modules';
import { keepEveryDigit } from './numbers';
import { Output } from './output';
import { Pending } from './pending';

/** One script, from its code to its end. As in Node, it ends when nothing that it began is left to finish. */
export class Runtime {
  readonly #pending = new Pending();
  readonly #host: Host;
  readonly #output: Output;

  constructor(private readonly send: (message: FromScript) => void) {
    this.#host = new Host(send, this.#pending);
    this.#output = new Output((text) => send({ type: 'log', text }));
  }

  receive(message: ToScript): void {
    if (message.type === 'run')
      this.#run(message).then(
        () => this.#end(),
        (error: unknown) => this.fail(error),
      );
    else if (message.type !== 'idle') this.#host.settle(message);
    else if (this.#pending.isEmpty) this.#end({ message: NOTHING_LEFT });
  }

  fail(error: unknown): void {
    this.#end(describeError(error));
  }

  async #run({ code, tools }: Extract<ToScript, { type: 'run' }>): Promise<void> {
    const api = chatApi(this.#host, tools, (warning) => this.#output.log(warning));
    keepEveryDigit();
    Object.assign(globalThis, api, this.#pending.timers(), { Buffer, console: this.#output.console });
    const returned = await new Modules(api.files, this.#pending).run(code);
    const timersLeft = await this.#pending.drained();
    if (returned !== undefined) this.#output.log(returned);
    if (timersLeft > 0)
      this.#output.log('[The script ended with a long timer or an interval still set, which was dropped.]');
  }

  #end(error?: Extract<FromScript, { type: 'ended' }>['error']): void {
    this.#output.flush();
    this.send({ type: 'ended', error });
  }
}
