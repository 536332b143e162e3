import { RULE_LISTS } from '#shared/settings/settings';
import type { Servers } from '../../servers/servers';
import type { Chats } from '../../store/chats';
import type { Grants } from '../../store/grants';
import type { Settings } from '../../store/settings/settings';
import { renamedRule, restricts, ruleFor, splitRule } from './rules';

/** Gives a server's new name the rules, grants, trust and switches of its old one. */
export function followRename(
  {
    settings,
    servers,
    grants,
    chats,
  }: { settings: Settings; servers: Servers; grants: Grants; chats: Chats },
  { from, to }: { from: string; to: string },
): void {
  // Throws, before anything has changed, if the file is broken.
  settings.current();
  const launch = grants.trustedLaunch(from);
  grants.add(
    grants.all.filter(({ server }) => server === from).map((grant) => ({ ...grant, server: to })),
    launch ? [[to, launch]] : [],
  );
  const tools = servers.get(from).catalog.tools.map(({ name }) => name);
  for (const list of RULE_LISTS) {
    settings.changeEach(['permissions', list], (rule) => renamedRule(rule, from, to, servers.names));
    if (list === 'allow') continue;
    // A rule such as mcp__git* may have caught the old name, and miss the new.
    const escaping = settings.value.permissions[list].flatMap((rule) => {
      const named = splitRule(rule).tools;
      return tools
        .filter((tool) => restricts(named, { server: from, tool }) && !restricts(named, { server: to, tool }))
        .map((tool) => ruleFor({ server: to, tool }) + rule.slice(named.length));
    });
    settings.addTo(['permissions', list], ...escaping);
  }
  settings.changeEach(['permissions', 'trustedServers'], (name) => (name === from ? to : name));
  chats.renameServer(from, to);
}
