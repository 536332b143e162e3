import type { SamplingRequest } from './questions';

/** `onlyShown` is the text that the server marked as for the person, which the model does not get. */
export type ShownSamplingRequest = SamplingRequest & { onlyShown?: string };
