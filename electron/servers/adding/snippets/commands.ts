import { Problem } from '#shared/base/failure';
import { asObject } from '#shared/json/json';
import { isSecretName, mapTexts } from '../../config/variables';
import type { Found } from '../found';
import { fromAddCommand } from './add-command';
import { prepares, setUpCaution, withNotes } from './cautions';
import { ASSIGNMENT, launchOf } from './launch';
import { fromAddress } from './links';
import { checkCommand } from './program';
import { readShell } from './shell';

/** What a line such as `export A=1`, `set A=1` or `$env:A = 1` sets. */
function assignmentsIn(words: string[]): string[] | undefined {
  const [, name, value] = /^\$\{(\w+)\} ?= ?([^]*)$/.exec(words.join(' ')) ?? [];
  if (name) return [`${name}=${value ?? ''}`];
  const isExport = /^(export|set)$/.test(words[0] ?? '');
  // No shell accepts `export A = 1`, but READMEs write it.
  const isSpaced = isExport && words[2] === '=';
  const rest = isSpaced ? [`${words[1]}=${words.slice(3).join(' ')}`] : words.slice(isExport ? 1 : 0);
  return rest.every((word) => ASSIGNMENT.test(word)) ? rest : undefined;
}

/** Gives a server the variables that earlier lines set. A secret stays a reference among its arguments. */
function withVariables(found: Found, variables: Map<string, string>): Found {
  if (variables.size === 0) return found;
  const fill = (value: unknown, keeps?: (name: string) => boolean): unknown =>
    mapTexts(value, (text) =>
      text.replace(/\$\{(\w+)\}/g, (whole, name: string) =>
        keeps?.(name) ? whole : (variables.get(name) ?? whole),
      ),
    );
  const config = asObject(fill(found.config));
  if (!config.command) return { ...found, config };
  const args = fill(asObject(found.config).args ?? [], isSecretName);
  const env = { ...Object.fromEntries(variables), ...asObject(config.env) };
  return { ...found, config: { ...config, args, env } };
}

/** Reads pasted shell lines. Where one adds a server to another client, the lines around it are passed over. */
export async function fromCommands(text: string, env: () => Promise<NodeJS.ProcessEnv>): Promise<Found[]> {
  const commands = readShell(text).map((command) => ({ ...command, added: fromAddCommand(command.words) }));
  const onlyAdded = commands.some(({ added }) => added.length > 0);
  const variables = new Map<string, string>();
  const found: Found[] = [];
  const steps = commands.filter(({ words }) => !assignmentsIn(words) && words[0] !== 'cd');
  // Where every line seems only to prepare, that guess may be wrong, so the last is offered.
  const offered = steps.every(({ words }) => prepares(words)) ? steps.at(-1)?.words : undefined;
  const skipped: string[] = [];
  let cwd: string | undefined;
  for (const { words, joinedBy, added } of commands) {
    const assignments = assignmentsIn(words);
    for (const assignment of assignments ?? []) {
      const [, name = '', value = ''] = ASSIGNMENT.exec(assignment) ?? [];
      variables.set(name, value);
    }
    found.push(...added.map((one) => withVariables(one, variables)));
    if (words[0] === 'cd') cwd = words[1];
    if (assignments || onlyAdded || words[0] === 'cd') continue;
    if (prepares(words) && !joinedBy && words !== offered) {
      // Only its first words, since the rest may hold a secret.
      skipped.push(`“${words.slice(0, words[0] === 'echo' ? 1 : 2).join(' ')}”`);
      continue;
    }
    const addressed = words.length === 1 ? fromAddress(words[0] ?? '') : undefined;
    if (addressed) {
      found.push(...addressed);
      continue;
    }
    const launch = launchOf(words);
    if (!prepares(words)) await checkCommand(launch.command, launch.args, env);
    if (joinedBy)
      throw new Problem(
        'That is more than one command. A server is started without a shell, so give only the one that runs it.',
      );
    found.push(withNotes(withVariables({ config: { ...launch, cwd } }, variables), setUpCaution(words)));
  }
  const note = `Trefoil does not run the other lines (${[...new Set(skipped)].join(', ')}). If the server needs them, run them in a terminal first.`;
  return found.map((one) => withNotes(one, skipped.length > 0 && note));
}
