import type { Bridge, Input, RequestName, Response, Result } from '#shared/contract';
import { showFailure } from './ui';

declare global {
  interface Window {
    trefoil: Bridge;
  }
}

/** For callers that show a failure in their own place. */
export function request<Name extends RequestName>(
  name: Name,
  input: Input<Name>,
): Promise<Response<Result<Name>>> {
  return window.trefoil.request(name, input);
}

/** For actions with no place of their own: a failure shows in the banner. */
export function act<Name extends RequestName>(name: Name, input: Input<Name>): void {
  void request(name, input).then((response) => response.ok || showFailure(response.failure));
}
