import type { FromScript, ScriptAnswer, ScriptRequest, ToScript } from '#shared/scripts/messages';
import type { Pending } from './pending';

type Reply = Extract<ToScript, { id: number }>;

/** Asks main on a script's behalf. */
export class Host {
  readonly #waiting = new Map<number, (reply: Reply) => void>();
  #batch: { id: number; request: ScriptRequest }[] = [];
  #nextId = 0;

  constructor(
    private readonly send: (message: FromScript) => void,
    readonly pending: Pending,
  ) {}

  ask(request: ScriptRequest): Promise<ScriptAnswer> {
    const id = this.#nextId++;
    // Made now, while the stack still leads to the script's line.
    const error = new Error();
    if (this.#batch.push({ id, request }) === 1)
      queueMicrotask(() => this.send({ type: 'requests', requests: this.#batch.splice(0) }));
    const answered = new Promise<ScriptAnswer>((resolve, reject) =>
      this.#waiting.set(id, (reply) =>
        reply.type === 'answer'
          ? resolve(reply.answer)
          : reject(Object.assign(error, { name: reply.name, message: reply.message })),
      ),
    );
    return this.pending.track(answered);
  }

  settle(reply: Reply): void {
    this.#waiting.get(reply.id)?.(reply);
    this.#waiting.delete(reply.id);
  }
}
