import type { RuleList } from '#shared/settings/settings';
import { WEB_TOOL_WORDS, WEB_TOOLS, type WebTool } from '#shared/chat/web';
import { matchesGlob } from './glob';
import { splitRule } from './rules';

/** Claude Code writes `WebFetch`, and the API `web_fetch`. */
const plain = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '');

export const namedWebTool = (rule: string): WebTool | undefined =>
  WEB_TOOLS.find((tool) => plain(tool) === plain(splitRule(rule).tools));

type Rules = Partial<Record<RuleList, string[]>>;

/** The API runs these tools without Trefoil, so a rule can neither ask nor look at arguments. It can only turn one off. */
export function whyOff(tool: WebTool, rules: Rules): string | undefined {
  const covers = (rule: string): boolean => matchesGlob(plain(splitRule(rule).tools), plain(tool));
  const [denying, asking] = [rules.deny?.find(covers), rules.ask?.find(covers)];
  const off = `${WEB_TOOL_WORDS[tool]} is off`;
  if (denying)
    return splitRule(denying).condition
      ? `${off} altogether, because your deny rule ${denying} cannot be checked for each use.`
      : `${off}, by your deny rule ${denying}.`;
  return asking && `${off}, because the provider cannot stop to ask, as your rule ${asking} requires.`;
}
