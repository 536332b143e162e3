import { basename } from 'node:path';
import which from 'which';
import type { BundleFacts } from '#shared/servers/bundles';
import { asObject, type JsonObject, sameJson } from '#shared/json/json';
import type { SetupField } from '#shared/servers/setup';
import { mapTexts } from '../config/variables';
import { commandOf, fieldsOf } from './manifest';
import type { Receipt } from './shelf';
import type { Source } from './sources';
import { isOlder } from './versions';

const WHERE_TO_GET: Partial<Record<string, string>> = {
  python: 'Install Python from python.org',
  python3: 'Install Python from python.org',
  uv: 'Install uv from docs.astral.sh/uv',
};
const TOOLS_SHOWN = 500;

/** An earlier version, and its entry in mcp.json. */
export interface Installed {
  name: string;
  folder: string;
  receipt: Receipt;
  entry: JsonObject;
}

/** A bundle as the review offers it. Nothing is in `folder` until it is accepted. */
export interface Offer {
  source: Source;
  folder: string;
  program: string;
  /** The manifest's own variables, without those that the person added. */
  ownVariables: string[];
  found: { name: string; config: JsonObject; fields: SetupField[] };
  facts: BundleFacts;
  warnings: string[];
  earlier?: Installed;
}

/** Most systems have only one of `python` and `python3`, and a bundle names either. */
async function findProgram(command: string, env: NodeJS.ProcessEnv): Promise<string | undefined> {
  for (const name of /^python3?$/.test(command) ? [command, 'python3', 'python'] : [command])
    if (await which(name, { path: env.PATH ?? env.Path, nothrow: true })) return name;
  return undefined;
}

/** Paths into the earlier version's folder lead into the new one, where its data goes. The name is matched alone, since `~` may stand before it. */
function movedTo(folder: string, earlier: Installed): Installed {
  const moved = <Value>(value: Value): Value =>
    mapTexts(value, (text) => text.replaceAll(basename(earlier.folder), basename(folder))) as Value;
  return { ...earlier, entry: moved(earlier.entry), receipt: moved(earlier.receipt) };
}

export async function offerOf(
  source: Source,
  folder: string,
  env: NodeJS.ProcessEnv,
  installed?: Installed,
): Promise<Offer> {
  const earlier = installed && movedTo(folder, installed);
  const { manifest, signature, settings = earlier?.receipt.settings ?? {} } = source;
  const { command, args, env: variables } = commandOf(manifest, folder, source.has);
  const program =
    command === 'node' || command.startsWith(folder) ? command : await findProgram(command, env);
  const edited = Object.entries(asObject(earlier?.entry.env)).filter(
    ([name, value]) => value !== earlier?.receipt.env[name],
  );
  const config = {
    ...earlier?.entry,
    command: program ?? command,
    args,
    env: { ...variables, ...Object.fromEntries(edited) },
    cwd: folder,
    bundle: folder,
    ...(source.disabled && { disabled: true }),
  };
  const fields = fieldsOf(manifest, folder, settings).map((field) =>
    field.kind === 'secret' && source.settings?.[field.id]?.length
      ? { ...field, default: [], description: 'Leave it empty to keep the one from Claude Desktop.' }
      : field,
  );
  const { node, python } = manifest.compatibility.runtimes ?? {};
  const warnings = [
    !program &&
      `It needs “${command}”, which is not on this computer. ${WHERE_TO_GET[command] ?? 'Install that'}, or it will not start.`,
    earlier &&
      isOlder(manifest.version, earlier.receipt.version) &&
      `This is an older version than the one you have: ${manifest.version}, not ${earlier.receipt.version}.`,
    earlier &&
      !sameJson(earlier.entry.args, earlier.receipt.args) &&
      'You changed its arguments in mcp.json. The ones above will replace them.',
  ];
  return {
    source,
    folder,
    earlier,
    program: command,
    ownVariables: Object.keys(variables).filter((name) => !edited.some(([other]) => other === name)),
    found: { name: earlier?.name ?? manifest.name, config, fields },
    warnings: warnings.filter((warning) => typeof warning === 'string'),
    facts: {
      title: manifest.display_name || manifest.name,
      version: manifest.version,
      author: manifest.author.name,
      description: manifest.description,
      tools: manifest.tools.slice(0, TOOLS_SHOWN),
      toolCount: manifest.tools.length,
      signature,
      replaces: earlier?.receipt.version,
      runtime:
        command === 'node'
          ? `Trefoil’s own Node, ${process.versions.node}, or this computer’s if sandboxed${node ? ` (it asks for ${node})` : ''}`
          : command.startsWith(folder)
            ? 'A program of its own'
            : `This computer’s ${program ?? command}${python ? ` (it asks for Python ${python})` : ''}`,
    },
  };
}
