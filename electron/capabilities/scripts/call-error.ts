import { Problem } from '#shared/base/failure';
import type { Call } from '#shared/chat/calls';

/** What a script catches when one of its calls gives no result. Its name tells a denial from a failure. */
export class CallError extends Problem {
  constructor(name: string, { state, outcome }: Call) {
    const reason = outcome?.blocks.flatMap((block) => (block.type === 'text' ? block.text : [])).join('\n');
    super(`${name} ${state === 'denied' ? 'was denied' : 'failed'}: ${reason ?? ''}`);
    this.name = state === 'denied' ? 'CallDenied' : 'CallFailed';
  }
}
