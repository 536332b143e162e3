import { Problem, systemCodeOf } from '#shared/base/failure';
import { formatDuration } from '#shared/text/format';

const ANSWER_MS = 15_000;

/**
 * A fetch for one exchange with a sign-in provider. A request that gets no whole answer names its address and the cause.
 * It also fails those after it, since the SDK would otherwise guess other addresses, and blame one of them.
 */
export function providerFetch(fetch: typeof globalThis.fetch, stop?: AbortSignal): typeof globalThis.fetch {
  let failure: Problem | undefined;
  return async (input, init) => {
    if (failure) throw failure;
    const tooSlow = AbortSignal.timeout(ANSWER_MS);
    try {
      const signal = AbortSignal.any(stop ? [stop, tooSlow] : [tooSlow]);
      const response = await fetch(input, { ...init, signal });
      // An answer can also stall after its headers.
      await response.clone().arrayBuffer();
      return response;
    } catch (error) {
      stop?.throwIfAborted();
      const { origin, pathname } = new URL(input instanceof Request ? input.url : input);
      const code = systemCodeOf(error);
      if (error instanceof Problem || !(tooSlow.aborted || code)) throw error;
      const cause = tooSlow.aborted
        ? `did not answer within ${formatDuration(ANSWER_MS)}`
        : `could not be reached (${code})`;
      throw (failure = new Problem(`Its sign-in provider, at ${origin}${pathname}, ${cause}.`));
    }
  };
}
