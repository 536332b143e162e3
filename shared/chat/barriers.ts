import type { Sandbox } from '../servers/sandbox';
import type { Barrier } from './calls';

export type SandboxBarrier = Exclude<Barrier, { kind: 'sign-in' }>;

/** Such as "reach example.com". */
export function barredAct(barrier: SandboxBarrier): string {
  if (barrier.kind === 'host') return `reach ${barrier.host}`;
  return `${barrier.access === 'read' ? 'read' : 'change'} ${barrier.path}`;
}

export const barrierWarning = (server: string, barrier: SandboxBarrier): string =>
  `The sandbox does not let ${server} ${barredAct(barrier)}.`;

/** The list of the sandbox that would remove a barrier, and the item to add to it. */
export function openingFor(barrier: SandboxBarrier): { list: keyof Sandbox; item: string } | undefined {
  if (barrier.kind === 'host') return { list: 'hosts', item: barrier.host };
  return barrier.opens === undefined ? undefined : { list: barrier.access, item: barrier.opens };
}
