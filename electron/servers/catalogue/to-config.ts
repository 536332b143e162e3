import { Problem } from '#shared/base/failure';
import type { JsonObject } from '#shared/json/json';
import type { SetupField } from '#shared/servers/setup';
import { Inputs, literal } from './inputs';
import type { Package, Remote, ServerJson } from './server-json';

interface Runner {
  command: string;
  needs: string;
  leading: string[];
  /** The option that names a package index other than the public one. */
  indexOption?: string;
}

/** By a package's `registryType`, from the most preferred. An entry's `runtimeHint` never chooses the program. */
const RUNNERS = new Map<string, Runner>([
  ['npm', { command: 'npx', needs: 'Node.js', leading: ['-y'], indexOption: '--registry' }],
  ['pypi', { command: 'uvx', needs: 'uv', leading: [], indexOption: '--index' }],
  ['oci', { command: 'docker', needs: 'Docker', leading: ['run', '-i', '--rm'] }],
  ['nuget', { command: 'dnx', needs: '.NET', leading: ['--yes'], indexOption: '--source' }],
]);
const PUBLIC_INDEX = /(^|\.)(npmjs\.(org|com)|pypi\.org|nuget\.org|docker\.io)$/;

type Way = { remote: Remote } | { runner: Runner; from: Package };

/** A hosted server comes first, because it needs nothing installed. */
function wayToRun({ remotes, packages }: ServerJson): Way {
  const remote = remotes.find(({ type }) => type !== 'sse') ?? remotes[0];
  if (remote) return { remote };
  const overStdio = packages.filter(({ transport }) => (transport?.type ?? 'stdio') === 'stdio');
  for (const [type, runner] of RUNNERS) {
    const from = overStdio.find(({ registryType }) => registryType === type);
    if (from) return { runner, from };
  }
  const bundle = packages.find(({ registryType }) => registryType === 'mcpb');
  if (bundle) throw new Problem(`It comes as a bundle. Download ${bundle.identifier}, and open it here.`);
  if (overStdio[0]) throw new Problem(`Trefoil cannot run a “${overStdio[0].registryType}” package.`);
  if (packages[0]) throw new Problem('It listens on a port. Start it yourself, and add its address.');
  throw new Problem('It names no package and no address.');
}

function remoteConfig({ type, url, variables, headers }: Remote, inputs: Inputs): JsonObject {
  return {
    type: type === 'sse' ? 'sse' : 'http',
    url: inputs.text('Address', { value: url, variables, choices: [], isRequired: true }),
    headers: inputs.pairs(headers),
  };
}

function localConfig({ command, leading, indexOption }: Runner, from: Package, inputs: Inputs): JsonObject {
  const { identifier, version, registryBaseUrl } = from;
  if (!/^[@\w]\S*$/.test(identifier)) throw new Problem(`“${identifier}” is not the name of a package.`);
  const isImage = command === 'docker';
  const address = URL.parse(registryBaseUrl ?? '');
  const index = address && !PUBLIC_INDEX.test(address.hostname) ? address : undefined;
  const host = isImage && index && !identifier.startsWith(index.host) ? `${index.host}/` : '';
  const isPinned = !version || (isImage && /[:@][^/]*$/.test(identifier));
  const target = literal(host + identifier + (isPinned ? '' : `${isImage ? ':' : '@'}${version}`));
  // Some entries spell out the words that the runner already has.
  const given = [...leading, identifier, identifier.replace(/:[^/]*$/, '')];
  const options = from.runtimeArguments.filter(
    ({ type, name, value }) => !given.includes((type === 'named' ? name : value) ?? ''),
  );
  const own = from.packageArguments.flatMap((argument) => inputs.words(argument));
  const env = inputs.pairs(from.environmentVariables);
  const args = [
    ...leading,
    ...(index && indexOption ? [indexOption, literal(index.href)] : []),
    ...options.flatMap((argument) => inputs.words(argument)),
    ...(isImage ? Object.keys(env ?? {}).flatMap((name) => ['-e', name]) : []),
    target,
    ...(command === 'dnx' && own.length > 0 ? ['--'] : []),
    ...own,
  ];
  return { command, args, env };
}

/** "io.github.acme/weather-mcp" gives "weather", and "com.acme/mcp" gives "acme". */
export function shortName({ name }: ServerJson): string | undefined {
  const [owner = '', own = owner] = name.toLowerCase().split('/');
  const words = own.split(/[^a-z\d]+/).filter((word) => !/^(mcp|server|)$/.test(word));
  return words.join('-') || owner.split('.').at(-1);
}

/** The entry for mcp.json, with the fields that complete it and a sentence on what it needs. */
export function toConfig(server: ServerJson): {
  name?: string;
  config: JsonObject;
  fields: SetupField[];
  needs: string;
} {
  const way = wayToRun(server);
  const inputs = new Inputs();
  const config =
    'remote' in way ? remoteConfig(way.remote, inputs) : localConfig(way.runner, way.from, inputs);
  const { fields } = inputs;
  const needed = [
    ...('runner' in way ? [way.runner.needs] : []),
    ...(fields.some(({ kind, required }) => kind === 'secret' && required) ? ['a key'] : []),
  ];
  const place = 'remote' in way ? 'Hosted' : 'Runs on this computer';
  const needs = needed.length > 0 ? `${place}. Needs ${needed.join(' and ')}.` : `${place}.`;
  return { name: shortName(server), config, fields, needs };
}
