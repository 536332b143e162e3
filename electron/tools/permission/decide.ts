import type { Approver } from '#shared/chat/calls';
import type { ToolLabels } from '#shared/servers/servers';
import type { PermissionMode } from '#shared/settings/settings';

/** `none` is for a tool that has no effect and reads nothing new. `like-a-server` also follows the chat's mode. */
export type ConsentPolicy = 'none' | 'unless-a-rule-objects' | 'like-a-server';

/** Everything that bears on one call. A rule is present when it matches. */
export interface Facts {
  denyRule?: string;
  askRule?: string;
  allowRule?: string;
  /** Why a deny or ask rule that does not plainly match may still have been meant for this call, or why the tool itself asks. */
  doubt?: string;
  requiresInteraction: boolean;
  /** The label of the allowance. */
  allowedForChat?: string;
  allowedForView?: boolean;
  /** The person's answer for this tool, for the rest of the script that calls it. */
  forScript?: boolean;
  mode: PermissionMode;
  labels: ToolLabels;
  trusted: boolean;
  /** One of Trefoil's own tools, which needs no approval by itself. */
  isHarmless?: boolean;
  /** The person has filled in this read-only tool's form, and run it. */
  isPersonsRead?: boolean;
  /** It holds an address or a host that the person has neither given nor allowed. */
  hasStrangers?: boolean;
}

export type Decision =
  | { verdict: 'run' | 'deny'; approver: Approver }
  /** `everyTime` says why the person is asked on every call. When it is set, no grant or allowance would help. */
  | { verdict: 'ask'; everyTime?: string; onlyForStrangers?: true };

/** MCP's default is that a tool is destructive, so one that does not say otherwise counts as that. */
export const isLabelledSafe = ({ readOnly, destructive }: ToolLabels): boolean =>
  destructive === false || (readOnly === true && destructive !== true);

function modeRuns({ mode, labels, trusted }: Facts): boolean {
  if (mode === 'bypassPermissions') return true;
  return isLabelledSafe(labels) && (mode === 'auto' || (mode === 'acceptEdits' && trusted));
}

/** The checks are in order of precedence: the first that applies decides. */
export function decide(facts: Facts): Decision {
  const byMode: Approver = { by: 'mode', mode: facts.mode };
  const ask = (everyTime?: string): Decision =>
    facts.mode === 'dontAsk' ? { verdict: 'deny', approver: byMode } : { verdict: 'ask', everyTime };

  if (facts.denyRule) return { verdict: 'deny', approver: { by: 'rule', rule: facts.denyRule } };
  if (facts.forScript === false) return { verdict: 'deny', approver: { by: 'script' } };
  if (facts.requiresInteraction) return ask('The server requires your consent for every call of this tool.');
  if (facts.askRule) return ask(`Your rule ${facts.askRule} asks every time.`);
  if (facts.doubt) return ask(facts.doubt);
  if (facts.isHarmless) return { verdict: 'run', approver: { by: 'built-in' } };
  if (facts.isPersonsRead) return { verdict: 'run', approver: { by: 'person' } };
  if (facts.allowRule) return { verdict: 'run', approver: { by: 'rule', rule: facts.allowRule } };
  if (facts.allowedForChat)
    return { verdict: 'run', approver: { by: 'chat', allowance: facts.allowedForChat } };
  if (facts.allowedForView) return { verdict: 'run', approver: { by: 'view' } };
  if (facts.forScript) return { verdict: 'run', approver: { by: 'script' } };
  if (!modeRuns(facts)) return ask();
  const mayLeak =
    facts.hasStrangers && facts.labels.openWorld !== false && facts.mode !== 'bypassPermissions';
  return mayLeak ? { verdict: 'ask', onlyForStrangers: true } : { verdict: 'run', approver: byMode };
}
