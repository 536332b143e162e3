import { existsSync } from 'node:fs';
import { Problem } from '#shared/base/failure';
import { asArray, asObject, asString, asStrings, isObject, type JsonObject } from '#shared/json/json';
import type { SetupField } from '#shared/servers/setup';
import { interpretServer } from '../../config/server-config';
import { isSecretName } from '../../config/variables';
import type { Found } from '../found';
import { replaceEmbedded } from '../embedded-secrets';
import { freeName } from '../naming';
import { withoutUsage } from './usage';

type Ask = (
  label: string,
  kind: SetupField['kind'],
  description: string,
  how?: Pick<SetupField, 'required' | 'multiple'>,
) => string;

export const PROJECT_FOLDER =
  /\$\{(?:env:)?(?:workspaceFolder|workspaceRoot|CLAUDE_PROJECT_DIR|PWD|cwd)(?::[^}]*)?\}|\$\(pwd\)/g;
const EDITORS_FOLDER = /\$\{(?:workspaceFolder|workspaceRoot|CLAUDE_PROJECT_DIR)\}/g;
const BRACKETED =
  /<\w[^<>]{0,80}>|\{\{ ?[\w. -]+\}\}|(?<!\$)\{(?:[A-Z][A-Z\d_ -]+|[\w-]{0,40}(?:[Yy]our|[_-]|[a-z][A-Z])[\w-]{0,40}|file:[^}]+)\}|\[(?:[A-Z][A-Z_ -]{2,}|[Yy]our[\w -]+)\]/g;
const WORDED =
  /(?<![a-z])(your([-_ ]|(user)?name|org|company|domain|site|api|token|key|pass|email)|(replace|insert|enter|paste)[-_ ](me|with|your|this))|[-_ ]here$|(?<![a-z\d])x{4,}(?![a-z\d])/i;
/** Only as a whole value, and in capitals, since `insert_key` may be a tool's name. */
const INSTRUCTION =
  /^(INSERT|ENTER|PASTE|REPLACE)[-_]([A-Z]+[-_])*(TOKEN|(API)?KEY|SECRET|PASSWORD|URL|HOST|ID)$/;
const CHANGE_ME = /^(change|replace)[-_ ]?(me|this)$/i;
const SAMPLE_SECRET =
  /xxx$|\*{3}|\.{3}|…|change[-_ ]?me|^(my|example|sample|insert|enter|paste)[-_ ]|^(api[-_ ]?key|token|password)$/i;
const SAMPLE_HOST = /(^|[/.@])example\.(com|org|net)(?![\w.-])/;
const SAMPLE_PATH =
  /(^|[/\\_<-])path[/\\_ -]to(?![a-z])|^(\/|[A-Z]:[/\\]+)((absolute|full)[/\\_-]path|(Users|home)[/\\]+(user(_?name)?|you|me|name)([/\\]|$))/i;
/** A path within a text, which may be one side of a container's mount. */
const PATH = /(?<=^|[=,]|:\/\/(?=\/))(?:[A-Z]:)?[^=,:]+/g;
const RUNS_SCRIPTS = /^(node|bun|deno|tsx|python[\d.]*|py|uv|java)$/;

const askForProject = (ask: Ask): string => ask('Project folder', 'folder', 'The folder that it works in');

const isWorded = (text: string): boolean =>
  [WORDED, INSTRUCTION, CHANGE_ME].some((shape) => shape.test(text));

function kindOf(name: string, sample: string): SetupField['kind'] {
  const words = `${name} ${sample}`.replace(/([a-z])([A-Z])/g, '$1 $2').replace(/[\W_]+/g, ' ');
  const isPath = SAMPLE_PATH.test(sample) || /^([/~.]|[A-Z]:\\)/.test(sample);
  if (isPath) return /\w\.\w{1,7}>?$/.test(sample) || /\b(file|command)\b/i.test(words) ? 'file' : 'folder';
  if (isSecretName(name) || isSecretName(sample) || /:\/\/[^/]*:[^/]*@/.test(sample)) return 'secret';
  return /\b(dirs?|director(y|ies)|folders?)\d*\b/i.test(words) ? 'folder' : 'text';
}

/** Puts a field wherever a value is the reader's to give. `name` is its variable, header or flag, if it has one. */
function withFields(text: string, name: string, ask: Ask): string {
  const [, lead = '', inner] = /^(?:(--?[\w-]+|[A-Z_][A-Z\d_]+)=|([\w-]+): (?!\/))/.exec(text) ?? [];
  const [prefix = ''] =
    /^(?:--?[\w-]+=|[A-Z_][A-Z\d_]+=|[\w-]+: (?!\/)|(?:Bearer|Basic|Token) )/.exec(text) ?? [];
  if (prefix) return prefix + withFields(text.slice(prefix.length), lead || (inner ?? name), ask);
  const field = (sample: string, label = sample === text ? name : ''): string =>
    ask(
      label || sample,
      kindOf(label, sample),
      label ? `In place of ${sample}` : 'Enter your own in place of this example',
    );
  const isSamplePath = (path: string): boolean =>
    !path.includes('${') &&
    (SAMPLE_PATH.test(path) || (/^(\/\w|~\/|[A-Z]:\\)/.test(path) && WORDED.test(path))) &&
    !existsSync(path);
  const isAddress = /^https?:\/\//.test(text);
  const filled = (isAddress ? text : text.replace(PATH, (path) => (isSamplePath(path) ? field(path) : path)))
    .replace(PROJECT_FOLDER, () => askForProject(ask))
    .replace(/\$\{(CLAUDE_PLUGIN_ROOT|extensionPath|__dirname)\}/g, () =>
      ask('Server folder', 'folder', 'The folder that holds the server’s own files'),
    )
    .replace(/\$\{(?:workspaceFolderBasename|(?:config|command):[^}]+)\}/g, (sample) => field(sample))
    .replace(/\$\((?:which|command -v) ([\w.-]+)\)/g, '$1')
    .replace(/\$\(([^()]+)\)/g, (whole, command: string) => {
      if (name === 'command')
        throw new Problem(
          `Trefoil does not run ${whole}. Run it in a terminal, and put what it prints in its place.`,
        );
      const kind = isSecretName(name) || isSecretName(command) ? 'secret' : 'text';
      return ask((whole === text && name) || command, kind, `What “${command}” prints in a terminal`);
    })
    .replace(BRACKETED, (sample, at: number, whole: string) =>
      field(sample, /[?&]([\w-]+)=$/.exec(whole.slice(Math.max(0, at - 80), at))?.[1]),
    );
  const hasReference = filled.includes('${');
  if (!hasReference && /:\/\/[^/:]*:(pass(word)?|pwd|change[-_]?me)@/i.test(text)) return field(text);
  if (isAddress && /^(|(server|http)?url)$/i.test(name))
    return filled.replace(/(?<=\/|[?&]([\w-]+)=)[^/?&#]+/g, (part, key?: string) =>
      !part.includes('${') && (isWorded(part) || SAMPLE_HOST.test(part)) ? field(part, key) : part,
    );
  const withSecrets = replaceEmbedded(filled, (label, sample) =>
    isWorded(sample) || SAMPLE_SECRET.test(sample) ? ask(label, 'secret', `In place of ${sample}`) : sample,
  );
  if (withSecrets.includes('${')) return withSecrets;
  const isSampleSecret =
    isSecretName(name) && (SAMPLE_SECRET.test(text) || (/^[A-Z_]+$/.test(text) && isSecretName(text)));
  // A site's folder may be named after it, as in `--root /var/www/example.com`.
  const isSampleHost =
    /^(-.+|[A-Z_][A-Z\d_]*)$/.test(name) && SAMPLE_HOST.test(text) && !/^(~?\/|\.\.?\/)/.test(text);
  if (isSampleSecret || isSampleHost || (isWorded(text) && !existsSync(text))) return field(text);
  return text;
}

/** A container's `-e NAME` takes its value from the terminal, whose variables a server does not get. */
function unsetInContainer({ command, args, env, envFile }: JsonObject): string[] {
  if (envFile || !/(^|[/\\])(docker|podman)(\.exe)?$/.test(asString(command) ?? '')) return [];
  const line = asStrings(args).join('\n');
  const names = new Set(line.match(/(?<=^(?:-e|--env)[\n=])[A-Z_][A-Z\d_]*$/gm));
  return [...names].filter((name) => !Object.hasOwn(asObject(env), name));
}

/** Turns what a README leaves to its reader into fields of the review. */
export function withPlaceholders(found: Found): Found {
  if (!isObject(found.config)) return found;
  const fields = [...(found.fields ?? [])];
  const ask: Ask = (written, kind, description, how = { required: true }) => {
    const label = written.replace(/^[-<[{$ ]+|[>\]} ]+$/g, '');
    const same = fields.find((field) => field.label === label && field.description === description);
    const stem = label.replace(/[^\w.-]+/g, '-').replace(/^-|-$/g, '') || 'value';
    const id =
      same?.id ?? (fields.some((field) => field.id === stem) ? `${stem}-${fields.length + 1}` : stem);
    if (!same) fields.push({ id, label, description, kind, ...how });
    return `\${input:${id}}`;
  };
  const { command, args, cwd, env } = found.config;
  const usage = withoutUsage(asString(command) ?? '', asArray(args), (label, sample, how) =>
    ask(label, kindOf(label, label), `In place of ${sample}`, how),
  );
  const entry = { ...found.config, ...(Array.isArray(args) && { args: usage.args }) };
  const words = asStrings(usage.args);
  // A README's script is in its author's copy of the repository, which is not where Trefoil starts a server.
  const isAdrift = (word: string): boolean =>
    !cwd &&
    !words.some((other) => /^--(directory|project|from|with)/.test(other)) &&
    (word === '.' ||
      (RUNS_SCRIPTS.test(asString(command) ?? '') &&
        /^([A-Z]:)?[\w./\\][\w./\\ -]*\.([cm]?[jt]s|py|jar)$/.test(word) &&
        !existsSync(word)));
  const isScript = words.some((word) => /^-l?c$/.test(word)) && /sh$/.test(asString(command) ?? '');
  const scriptEnv: Record<string, string> = {};
  const argument = (word: unknown, before: unknown): unknown => {
    // A container's `-e NAME` names a variable, however much that reads like a placeholder.
    if (typeof word !== 'string' || (before === '-e' && Object.hasOwn(asObject(env), word))) return word;
    // The folder reaches a shell's script as a variable, so that its name is never read as code.
    if (isScript && word.includes('$'))
      return word.replace(EDITORS_FOLDER, () => {
        scriptEnv.PROJECT_FOLDER = askForProject(ask);
        return '$PROJECT_FOLDER';
      });
    if (isAdrift(word))
      return word === '.'
        ? askForProject(ask)
        : ask(word, 'file', 'Where this file is, in your copy of the server');
    return withFields(word, /^--(?!(yes|rm|stdio)$)[\w-]+$/.exec(String(before))?.[0] ?? '', ask);
  };
  const visit = (value: unknown, key: string): unknown => {
    if (typeof value === 'string') return withFields(value, key, ask);
    if (Array.isArray(value)) return value.map((word: unknown, index) => argument(word, value[index - 1]));
    if (!isObject(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, visit(item, name)]));
  };
  const config = asObject(visit({ ...entry, description: undefined }, ''));
  if (scriptEnv.PROJECT_FOLDER) config.env = { ...asObject(config.env), ...scriptEnv };
  for (const variable of unsetInContainer(config)) {
    const value = ask(variable, kindOf(variable, ''), 'Passed to the container', { required: false });
    config.env = { ...asObject(config.env), [variable]: value };
  }
  config.description = found.config.description;
  if (/^[\w.][^:]*$/.test(asString(config.cwd) ?? ''))
    config.cwd = ask('Working folder', 'folder', `In place of ${String(cwd)}`);
  // A script's path is often all that names its server.
  const guess = fields.some(({ kind }) => kind === 'file') && interpretServer('', entry).launch;
  const name = guess ? freeName(found.name, guess, []) : found.name;
  const omission = `Left out, as a README’s way to show what you may add: ${usage.omitted.join(' ')}`;
  const notes = usage.omitted.length > 0 ? [...(found.notes ?? []), omission] : found.notes;
  return { ...found, name, config, notes, fields: fields.length > 0 ? fields : undefined };
}
