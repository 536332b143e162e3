import { posix } from 'node:path';
import { asObject, asString, type JsonObject } from '#shared/json/json';
import { fenced } from '../fence';

interface Artifact {
  title?: string;
  language?: string;
  content: string;
  /** How many replies have changed it. */
  versions?: number;
  /** A shell command has named it, and what that did cannot be known. */
  mayDiffer?: true;
}

/** As they stand at one point of one branch, by id or by path. */
export type Artifacts = ReadonlyMap<string, Artifact>;

const LANGUAGES: Partial<Record<string, string>> = {
  'text/html': 'html',
  'text/markdown': 'markdown',
  'image/svg+xml': 'svg',
  'application/vnd.ant.mermaid': 'mermaid',
  'application/vnd.ant.react': 'jsx',
};

export interface ArtifactFile {
  name: string;
  text: string;
  number: number;
}

const EXTENSIONS: Partial<Record<string, string>> = {
  markdown: 'md',
  mermaid: 'mmd',
  python: 'py',
  javascript: 'js',
  typescript: 'ts',
};

function fileNameOf({ title = 'Artifact', language = 'txt' }: Artifact): string {
  const extension = `.${EXTENSIONS[language] ?? language.replace(/\W/g, '')}`;
  return extension === '.' || title.endsWith(extension) ? title : title + extension;
}

const TOOLS = new Set<unknown>(['artifacts', 'create_file', 'str_replace']);

/** As a code block, an artifact can be read, copied, searched and previewed. */
function artifactText({ title, language, content, mayDiffer }: Artifact): string {
  const block = fenced(content, language?.replace(/[^\w+#-]/g, ''));
  return `\n\n${[title, mayDiffer && '[A shell command also used this file. Any change that it made is not shown.]', block].filter(Boolean).join('\n\n')}\n\n`;
}

/** Before artifacts were a tool, they were tags in the text. */
export function withArtifacts(text: string): string {
  return text
    .replace(/<antThinking>[^]*?(<\/antThinking>|$)/g, '')
    .replace(
      /<antArtifact\b([^<>]{0,2000})>\n?([^]*?)\n?(?:<\/antArtifact>|$)/g,
      (_all, tag: string, content: string) => {
        const attribute = (name: string): string | undefined =>
          new RegExp(`\\b${name}="([^"]*)"`).exec(tag)?.[1];
        const language = LANGUAGES[attribute('type') ?? ''] ?? attribute('language');
        return artifactText({ title: attribute('title'), language, content });
      },
    );
}

/** The artifact after a call that writes or edits it. Undefined if the text to be replaced is not there. */
function afterCall(input: JsonObject, before?: Artifact): Artifact | undefined {
  const { title, type, language, content, path, file_text: fileText, old_str: old, new_str: put } = input;
  if (typeof old === 'string' && old !== '')
    return before?.content.includes(old)
      ? { ...before, content: before.content.replace(old, () => asString(put) ?? '') }
      : undefined;
  if (typeof path === 'string' && typeof fileText === 'string')
    return { title: posix.basename(path), language: posix.extname(path).slice(1), content: fileText };
  if (typeof content !== 'string' || content === '') return undefined;
  return {
    title: asString(title) ?? before?.title,
    language: LANGUAGES[asString(type) ?? ''] ?? asString(language) ?? before?.language,
    content,
  };
}

/**
 * Applies a reply's calls that write or edit artifacts. `texts` has what stands in each one's place: the whole artifact
 * for the last call that touched it, and nothing for the others. A call that failed, or cannot be applied, stays a call.
 */
export function applyArtifactCalls(
  calls: JsonObject[],
  failed: (call: JsonObject) => boolean,
  before: Artifacts,
): { texts: Map<JsonObject, string>; artifacts: Artifacts; written: ArtifactFile[] } {
  const texts = new Map<JsonObject, string>();
  const written: ArtifactFile[] = [];
  if (calls.length === 0) return { texts, artifacts: before, written };
  const artifacts = new Map(before);
  const lastCalls = new Map<string, JsonObject>();
  for (const [position, call] of calls.entries()) {
    const input = asObject(call.input);
    const command = (call.name === 'bash_tool' && asString(input.command)) || '';
    for (const [path, artifact] of command ? artifacts : [])
      if (path.startsWith('/') && command.includes(posix.basename(path)))
        artifacts.set(path, { ...artifact, mayDiffer: true });
    if (!TOOLS.has(call.name) || failed(call)) continue;
    const key = asString(input.id) ?? asString(input.path) ?? `#${position}`;
    const artifact = afterCall(input, artifacts.get(key));
    if (!artifact) continue;
    artifacts.set(key, artifact);
    lastCalls.set(key, call);
    texts.set(call, '');
  }
  for (const [key, artifact] of artifacts) {
    const call = lastCalls.get(key);
    if (!call) continue;
    const number = (before.get(key)?.versions ?? 0) + 1;
    artifacts.set(key, { ...artifact, versions: number });
    texts.set(call, artifactText(artifact));
    written.push({ name: fileNameOf(artifact), text: artifact.content.toWellFormed(), number });
  }
  return { texts, artifacts, written };
}
