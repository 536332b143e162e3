import { type JsonObject, sameJson } from '#shared/json/json';
import type { RuleList } from '#shared/settings/settings';
import type { Grants } from '../../store/grants';
import type { Settings } from '../../store/settings/settings';
import { couldHold, surelyHolds } from './arguments/condition';
import type { Facts } from './decide';
import type { RuleFault, RuleFaults } from './rule-faults';
import { allows, matcherFor, restricts, ruleFor, splitRule, type Subject, type ToolName } from './rules';

/** One call, as rules see it. */
export interface RuledCall extends ToolName {
  subject: Subject;
  args: JsonObject;
  /** Where the server might start a relative path from. */
  folders: string[];
}

/** The rules in settings.json, read against the servers' tools as they are at one moment. */
export class Rulebook {
  /** For each server, the deny rules that could name its tools and have no condition. */
  readonly #denials = new Map<string, { rule: string; matches: (tool: string) => boolean }[]>();

  constructor(
    private readonly rules: Pick<Settings['value']['permissions'], RuleList>,
    private readonly faults: RuleFaults,
    private readonly grants: Grants,
  ) {}

  faultOf(list: RuleList, rule: string): RuleFault | undefined {
    return this.faults.of(list, rule);
  }

  /** The deny and ask rules that cannot be read, and make some tool ask instead. */
  get unreadable(): { list: RuleList; rule: string; fault: RuleFault }[] {
    return (['deny', 'ask'] as const).flatMap((list) =>
      this.rules[list].flatMap((rule) => {
        const fault = this.faultOf(list, rule);
        return fault && fault.meant.length > 0 ? [{ list, rule, fault }] : [];
      }),
    );
  }

  /** A rule that denies the tool whatever its arguments, so that it need not be offered at all. */
  denyingAll({ server, tool }: ToolName): string | undefined {
    const denials =
      this.#denials.get(server) ??
      this.rules.deny.flatMap((rule) => {
        const matches = !splitRule(rule).condition && matcherFor(rule, server);
        return matches ? [{ rule, matches }] : [];
      });
    this.#denials.set(server, denials);
    return denials.find(({ matches }) => matches(tool))?.rule;
  }

  factsOf(call: RuledCall): Pick<Facts, 'denyRule' | 'askRule' | 'allowRule' | 'doubt'> {
    const judged = (list: RuleList): { rule: string; holds: boolean | 'unknown' }[] =>
      this.rules[list].map((rule) => {
        const { tools, condition } = splitRule(rule);
        if (condition === 'unreadable' || !restricts(tools, call)) return { rule, holds: false };
        return { rule, holds: !condition || couldHold(condition, call.args, call.folders) };
      });
    const [deny, ask] = [judged('deny'), judged('ask')];
    const unsure = [...deny, ...ask].find(({ holds }) => holds === 'unknown');
    const unreadable = this.unreadable.find(({ fault }) =>
      fault.meant.some(({ server, tool }) => server === call.server && tool === call.tool),
    );
    return {
      denyRule: deny.find(({ holds }) => holds === true)?.rule,
      askRule: ask.find(({ holds }) => holds === true)?.rule,
      allowRule: this.rules.allow.find((rule) => this.#allows(rule, call)),
      doubt: unreadable
        ? `Your ${unreadable.list} rule ${unreadable.rule} has a mistake, so this tool asks every time. ${unreadable.fault.reason}`
        : unsure && `Trefoil cannot tell where this path leads, so your rule ${unsure.rule} may apply to it.`,
    };
  }

  /** What the person saw when they wrote a rule for this tool that is still there. */
  granted({ server, tool }: ToolName): unknown[] {
    return this.grants.all
      .filter(
        (grant) =>
          grant.server === server && grant.tool === tool && this.rules.allow.includes(ruleFor(grant)),
      )
      .map(({ subject }) => subject);
  }

  /** A rule that the app wrote covers only the tool that it was written for, as that was then. */
  #allows(rule: string, call: RuledCall): boolean {
    const { tools, condition } = splitRule(rule);
    if (!restricts(tools, call)) return false;
    const written = this.grants.all.filter((grant) => ruleFor(grant) === rule);
    const known = new Map(
      [...this.faults.catalogs].map(([server, all]) => [server, all.map(({ name }) => name)]),
    );
    const namesIt =
      written.length > 0
        ? written.some(
            ({ server, tool, subject }) =>
              server === call.server && tool === call.tool && sameJson(subject, call.subject),
          )
        : allows(tools, call, known);
    return namesIt && condition !== 'unreadable' && (!condition || surelyHolds(condition, call.args));
  }
}
