import type { Stranger } from '#shared/chat/addresses';
import type { Call } from '#shared/chat/calls';
import type { DiffLine } from '#shared/content/content';
import { difference } from '#shared/text/difference';
import { Emitter } from '#shared/base/emitter';
import { Problem } from '#shared/base/failure';
import { canonicalJson, type JsonObject, sameJson } from '#shared/json/json';
import { endsAllowances, type PermissionMode, type RuleList } from '#shared/settings/settings';
import type { ToolDefinition } from '../../servers/catalog';
import { launchIdentity } from '../../servers/config/identity';
import type { ServerConfig } from '../../servers/config/server-config';
import type { Servers } from '../../servers/servers';
import type { Chats } from '../../store/chats';
import type { Grants } from '../../store/grants';
import { saveIfPossible } from '../../store/sqlite/faults';
import type { Settings } from '../../store/settings/settings';
import { foldersOf } from '../changes/folders';
import type { ScopeOf } from '../scope';
import { Allowances, type ScriptAllowance, type ViewAllowance } from './allowances';
import { type ConsentPolicy, decide, type Decision } from './decide';
import { addressOffers, isReadOnly, type Offer, offersFor, requiresInteraction } from './offers';
import { RuleFaults } from './rule-faults';
import { Rulebook } from './rulebook';
import { OWN_TOOLS, ruleFor, type Subject } from './rules';

export type Assessment = Decision & { changes?: DiffLine[] };

/** A call that is to be judged. */
export interface Proposed {
  chatId: string;
  server: string;
  tool: ToolDefinition;
  args: JsonObject;
  origin: Call['origin'];
  strangers: Stranger[];
  consent: ConsentPolicy;
  through?: string;
  view?: ViewAllowance;
  script?: ScriptAllowance;
  doubt?: string;
}

const changesBetween = (before: unknown, now: unknown): DiffLine[] =>
  difference(canonicalJson(before, 2), canonicalJson(now, 2));

/** What the person has allowed and trusted. Consent is tied to definitions, not names, and lapses when they change. */
export class Consent {
  readonly changed = new Emitter();
  readonly allowances: Allowances;
  #rulebook?: Rulebook;
  #faults?: RuleFaults;

  constructor(
    private readonly chats: Chats,
    private readonly grants: Grants,
    private readonly settings: Settings,
    private readonly servers: Servers,
    private readonly scopeOf: ScopeOf,
    private readonly ownTools: ToolDefinition[],
  ) {
    this.allowances = new Allowances(chats, (server) => this.#launchOf(server));
    this.#noteNewTrust();
    for (const source of [settings.changed, servers.file.changed]) source.on(() => this.#noteNewTrust());
    for (const source of [settings.changed, servers.changed]) source.on(() => (this.#rulebook = undefined));
    for (const source of [settings.changed, servers.changed, chats.optionsChanged, this.allowances.changed])
      source.on(() => this.changed.emit());
  }

  get rulebook(): Rulebook {
    if (this.#rulebook) return this.#rulebook;
    const catalogs = new Map(this.servers.all.map(({ name, catalog }) => [name, catalog.tools]));
    if (!this.#faults?.isAbout(catalogs)) this.#faults = new RuleFaults(catalogs, this.ownTools);
    return (this.#rulebook = new Rulebook(this.settings.value.permissions, this.#faults, this.grants));
  }

  subjectOf(server: string, tool: ToolDefinition): Subject {
    return { tool, launch: this.#launchOf(server) };
  }

  isTrusted(server: string): boolean {
    const listed = this.settings.value.permissions.trustedServers.includes(server);
    return listed && sameJson(this.grants.trustedLaunch(server), this.#launchOf(server));
  }

  assess(proposed: Proposed): Assessment {
    const { chatId, server, tool, args, origin, strangers, consent, through, view, script } = proposed;
    const subject = this.subjectOf(server, tool);
    const call = { server, tool: tool.name, subject, args, folders: this.#foldersOf(server) };
    const { mode } = this.scopeOf(chatId);
    const rules = this.rulebook.factsOf(call);
    const own = through ? this.rulebook.factsOf({ ...call, server: OWN_TOOLS, tool: through }) : {};
    const answered = script?.findLast(
      (one) =>
        one.server === server &&
        sameJson(one.subject, subject) &&
        (one.mode === mode || !endsAllowances(one.mode, mode)),
    );
    const decision = decide({
      allowRule: rules.allowRule,
      denyRule: rules.denyRule ?? own.denyRule,
      askRule: rules.askRule ?? own.askRule,
      doubt: proposed.doubt ?? rules.doubt ?? own.doubt,
      isHarmless: consent === 'unless-a-rule-objects',
      isPersonsRead: origin === 'person' && isReadOnly(tool),
      hasStrangers: this.allowances.unallowed(chatId, server, strangers).length > 0,
      requiresInteraction: requiresInteraction(tool),
      allowedForChat: this.allowances.covering(chatId, server, subject, args),
      allowedForView: view && this.allowances.coversView(view),
      forScript: answered?.isAllowed,
      trusted: server === OWN_TOOLS || this.isTrusted(server),
      labels: tool.labels,
      mode,
    });
    if (decision.verdict !== 'ask') return decision;
    const granted = this.rulebook.granted(call);
    const trusted = mode === 'acceptEdits' ? this.grants.trustedLaunch(server) : undefined;
    const changes =
      granted.length > 0
        ? changesBetween(granted.find((one) => sameJson(one, subject)) ?? granted[0], subject)
        : changesBetween(trusted ?? subject.launch, subject.launch);
    return { ...decision, changes: changes.length > 0 ? changes : undefined };
  }

  offers({ chatId, server: name, tool, args, strangers }: Proposed, assessment: Assessment): Offer[] {
    const tools = this.servers.find(name)?.catalog.tools ?? [];
    const isAboutThem = assessment.verdict === 'ask' && assessment.onlyForStrangers;
    return [
      ...addressOffers(name, isAboutThem ? this.allowances.unallowed(chatId, name, strangers) : []),
      ...offersFor({ name, tools, folders: this.#foldersOf(name) }, tool, args),
    ];
  }

  /** The record comes before the rules, so that no failure can leave a rule without one. */
  allowAlways(server: string, { tools, condition }: Pick<Offer, 'tools' | 'condition'>): void {
    const grants = tools.map((tool) => ({
      server,
      tool: tool.name,
      condition,
      subject: this.subjectOf(server, tool),
    }));
    // Throws, before anything is recorded, if the file is broken.
    this.settings.current();
    this.grants.add(grants);
    this.settings.addTo(['permissions', 'allow'], ...grants.map(ruleFor));
    this.changed.emit();
  }

  /** Answers for the rest of the script that makes this call. */
  answerForScript({ chatId, script, server, tool }: Proposed, isAllowed: boolean): void {
    script?.push({
      server,
      subject: this.subjectOf(server, tool),
      mode: this.scopeOf(chatId).mode,
      isAllowed,
    });
    this.changed.emit();
  }

  setMode(chatId: string, mode: PermissionMode): void {
    if (endsAllowances(this.scopeOf(chatId).mode, mode)) this.allowances.end(chatId);
    this.chats.setOptions(chatId, { mode });
  }

  addRule(list: RuleList, rule: string): void {
    const fault = this.rulebook.faultOf(list, rule);
    if (fault?.isMalformed) throw new Problem(`Not added. ${fault.reason}`);
    this.settings.addTo(['permissions', list], rule);
    // The person has now typed the rule, and so means it as it is written.
    if (list === 'allow') this.grants.remove(this.grants.all.filter((grant) => ruleFor(grant) === rule));
    this.changed.emit();
  }

  trust(servers: string[], trusted: boolean): void {
    if (!trusted) return this.settings.removeFrom(['permissions', 'trustedServers'], ...servers);
    this.settings.addTo(['permissions', 'trustedServers'], ...servers);
    this.grants.add(
      [],
      servers.map((server) => [server, this.#launchOf(server)]),
    );
    this.changed.emit();
  }

  #configOf(server: string): ServerConfig | undefined {
    return this.servers.file.value.configs.find(({ name }) => name === server);
  }

  #launchOf(server: string): unknown {
    const launch = this.#configOf(server)?.launch;
    return launch && launch.kind !== 'invalid' ? launchIdentity(launch) : null;
  }

  #foldersOf(server: string): string[] {
    const config = this.#configOf(server);
    return config ? foldersOf(config) : [];
  }

  /** A server that has been listed as trusted by hand is trusted as it is started now. */
  #noteNewTrust(): void {
    const launches = this.settings.value.permissions.trustedServers
      .map((server) => [server, this.#launchOf(server)] as const)
      .filter(([server, launch]) => launch && !this.grants.trustedLaunch(server));
    if (launches.length > 0) saveIfPossible(() => this.grants.add([], launches));
  }
}
