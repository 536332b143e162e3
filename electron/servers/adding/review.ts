import type { ProposedServer } from '#shared/servers/servers';
import type { Launch, ServerConfig } from '../config/server-config';
import { describeLaunch } from '../config/identity';
import { referencesIn } from '../config/variables';

const RISKS: [RegExp, string][] = [
  [/\b(sudo|doas|runas)\b/, 'It asks for administrator rights.'],
  [/\brm\s+-\w*[rf]|\bdel\s+\/[sq]/i, 'It deletes files.'],
  [/\b(curl|wget|iwr|Invoke-WebRequest)\b/i, 'It downloads or uploads something.'],
  [/\.(ssh|aws|gnupg)\b|\/etc\//, 'It refers to a folder where secrets are kept.'],
  [
    /\b(NODE_OPTIONS|LD_PRELOAD|DYLD_\w+|PYTHONSTARTUP|BASH_ENV|npm_config_registry)\b/i,
    'Its environment changes which code is run.',
  ],
];

function settingsOf(launch: Launch): [string, string | number | undefined][] {
  if (launch.kind === 'remote')
    return [...Object.entries(launch.headers), ...(Object.entries(launch.oauth) as [string, string][])];
  return launch.kind === 'local'
    ? [...Object.entries(launch.env), ['envFile', launch.envFile], ['cwd', launch.cwd]]
    : [];
}

const setsItself = (launch: Launch, variable: string): boolean =>
  launch.kind === 'local' &&
  Object.hasOwn(launch.env, variable) &&
  !referencesIn(launch.env).some(({ name, isInput }) => name === variable && !isInput);

/** A server's config in full, for the person to read before it is first used. */
export function reviewOf(
  { name, launch, notes }: ServerConfig,
  secrets: Map<string, string>,
): Omit<ProposedServer, 'fields' | 'values'> {
  const references = referencesIn(launch);
  const named = (wanted: (reference: (typeof references)[number]) => boolean): string[] =>
    references.filter(wanted).map((reference) => reference.name);
  const risks =
    launch.kind === 'local'
      ? RISKS.filter(([pattern]) => pattern.test(`${describeLaunch(launch)} ${JSON.stringify(launch.env)}`))
      : [];
  return {
    name,
    runsLocally: launch.kind === 'local',
    launch: describeLaunch(launch),
    settings: settingsOf(launch).flatMap(([key, value]) =>
      value === undefined ? [] : [[key, String(value)] as [string, string]],
    ),
    variables: named(({ isInput }) => !isInput).filter((variable) => !setsItself(launch, variable)),
    secrets: named((reference) => reference.isInput && secrets.has(reference.name)),
    warnings: [...risks.map(([, warning]) => warning), ...notes],
    problem: launch.kind === 'invalid' ? launch.problem : undefined,
  };
}
