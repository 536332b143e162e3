import { barredAct, barrierWarning } from '#shared/chat/barriers';
import type { Call, Outcome } from '#shared/chat/calls';
import { textTokens } from '../../content/tokens';
import type { Servers } from '../../servers/servers';

/** Gives a failed call's outcome, with whatever its server's sandbox has to do with it. */
export type ExplainFailure = (call: Call, outcome: Outcome) => Promise<Outcome>;

const ERROR_CHARS = 20_000;

/** Called as a call is sent, since the failure may take the server down. Undefined if it has no sandbox. */
export function watchSandbox(servers: Servers, server?: string): ExplainFailure | undefined {
  const confinement = server === undefined ? undefined : servers.find(server)?.confinement;
  if (!confinement) return undefined;
  const refusedBefore = confinement.sandboxes.blocked(confinement.server);
  return async ({ arguments: args, labels = {} }, outcome) => {
    const { sandboxBarriers } = await import('./sandbox');
    const error = outcome.parts
      .flatMap((part) => (part.kind === 'text' && !part.onlyShown ? [part.text] : []))
      .concat(outcome.blocks.flatMap((block) => (block.type === 'text' ? [block.text] : [])))
      .join('\n')
      .slice(0, ERROR_CHARS);
    const barriers = await sandboxBarriers(confinement, { args, labels, error }, refusedBefore);
    if (barriers.length === 0) return outcome;
    const text = (
      `[Trefoil: this server’s sandbox does not let it ${barriers.map(barredAct).join(', or ')}. ` +
      'That may be why the call failed, whatever the error says. The user has been told, and only they can allow it. ' +
      'Do not repeat the call until they have.]'
    ).toWellFormed();
    return {
      ...outcome,
      barriers,
      warnings: [...outcome.warnings, ...barriers.map((one) => barrierWarning(confinement.server, one))],
      blocks: [...outcome.blocks, { type: 'text', text }],
      tokens: outcome.tokens + textTokens(text),
      fullTokens: outcome.fullTokens + textTokens(text),
    };
  };
}
