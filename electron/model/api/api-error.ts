import { Problem, type Remedy } from '#shared/base/failure';

export interface ApiErrorFacts {
  status?: number;
  /** The API's own words. */
  detail: string;
  /** The parts of the request that it names, such as `messages.3.content.0`. */
  paths: string[];
  /** The answer was a web page, of which `detail` is the title. */
  isPage?: boolean;
  /** Set when waiting may help. */
  transient?: { afterMs?: number };
}

/** How Anthropic, the clouds, gateways and local servers each say that the window is full. */
const OVERFLOW =
  /(prompt|input|request) is too long|exceeds? .{0,60}context|(maximum|greater than the|longer than the model's) (context|model|prompt) (length|window)|token count.{0,30}exceeds|exceeded model token limit|reduce the length of the messages|context[ _](length|window|size)[ _].{0,20}exceed|too many (input |total text )?tokens(?!.{0,20}wait)|token limit exceeded/i;

/** A failed request, in words for the person, with the facts that recovery needs. */
export class ApiError extends Problem {
  constructor(
    message: string,
    readonly facts: ApiErrorFacts,
    ...remedies: Remedy[]
  ) {
    super(message, ...remedies);
  }

  /** It has too many tokens. */
  get isTooLong(): boolean {
    const { status, detail } = this.facts;
    return status !== 429 && (OVERFLOW.test(detail) || (status === 413 && /\btokens\b/i.test(detail)));
  }

  /** It may fit after all, since the endpoint counted the room that was asked for the reply. */
  get countsReply(): boolean {
    return (
      this.isTooLong &&
      /max_(\w+_)?tokens|(in|for) the (completion|output)|output tokens/i.test(this.facts.detail)
    );
  }

  /** It has too many bytes. */
  get isTooLarge(): boolean {
    const { status, detail } = this.facts;
    return (
      !this.isTooLong &&
      (status === 413 || /(request|payload|body).{0,30}(too large|size exceed)/i.test(detail))
    );
  }

  /** The organisation keeps no data, and this model needs it kept. */
  get isAboutRetention(): boolean {
    return [400, 403].includes(this.facts.status ?? 0) && /retention/i.test(this.facts.detail);
  }

  get needsWorkspace(): boolean {
    return this.facts.detail.includes('anthropic-workspace-id');
  }
}
