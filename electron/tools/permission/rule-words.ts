import type { RuleInWords, RuleList } from '#shared/settings/settings';
import type { Condition } from './arguments/condition';
import { piecesOf } from './glob';
import { matcherFor, OWN_TOOLS, spansServers, splitRule, toolPattern } from './rules';
import { namedWebTool } from './web-rules';

const SENTENCES: Record<RuleList, (tools: string) => string> = {
  deny: (tools) => `Never run ${tools}`,
  ask: (tools) => `Always ask before running ${tools}`,
  allow: (tools) => `Run ${tools} without asking`,
};

function conditionInWords({ argument, glob }: Condition): string {
  const [literal, ...afterStars] = piecesOf(glob.replace(/\/\*\*$/, ''));
  if (afterStars.length > 0) return `, if ${argument} matches ${glob}`;
  return `, if ${argument} is ${glob.endsWith('/**') ? 'in ' : ''}${literal ?? ''}`;
}

function toolsInWords(pattern: string): string {
  const [literal = '', ...afterStars] = piecesOf(pattern);
  if (afterStars.length === 0) return literal;
  return pattern === '*' ? 'its tools' : `the tools that match ${pattern}`;
}

/** For Settings. A rule belongs to the longest server name that it starts with. */
export function ruleInWords(list: RuleList, rule: string, servers: string[]): RuleInWords {
  const { tools, condition } = splitRule(rule);
  const [server] = servers
    .filter((name) => toolPattern(tools, name) !== undefined)
    .sort((a, b) => b.length - a.length);
  const isOwn = matcherFor(tools, OWN_TOOLS) !== undefined || namedWebTool(rule) !== undefined;
  const group =
    server ?? (isOwn ? 'Trefoil’s own tools' : spansServers(tools) ? 'Every server' : 'Other rules');
  const pattern = server === undefined ? tools : (toolPattern(tools, server) ?? tools);
  if (condition === 'unreadable') return { group, sentence: `${SENTENCES[list](rule)}.` };
  return {
    group,
    sentence: `${SENTENCES[list](toolsInWords(pattern))}${condition ? conditionInWords(condition) : ''}.`,
  };
}
