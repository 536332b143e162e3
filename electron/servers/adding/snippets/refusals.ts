import { isBundleName } from '#shared/servers/bundles';
import { Problem } from '#shared/base/failure';
import which from 'which';

const INSTEAD = 'Paste the JSON, the address or the command that its README gives for a client.';
export const LAUNCHER =
  /^(npx|uvx?|bunx?|p?npm|pnpx|yarn|pipx|node|deno|python[\d.]*|py|docker|podman|dnx|dotnet|go|java)$/;

/** Steps that come before a server's own command in a README, and are passed over if it follows. */
const PREPARES = new RegExp(
  '^(sudo )?(python[\\d.]* -m )?(' +
    '(npm|pnpm|bun|yarn( global)?|pip3?|pipx|uv( pip| tool)?|brew|cargo|go|gem|conda|apt(-get)?|winget|scoop|choco|dotnet tool)' +
    ' (i|ci|install|add|get|tap|sync|update|upgrade|venv|build|run build)' +
    '|(docker|podman) (pull|build|login)|venv|source|mkdir|chmod|cp|make|echo)( |$)',
);

const LISTENS =
  'That starts a server which listens at an address. Run it in a terminal, and add that address here.';

/** Packages named `create-…` make projects, but `create-issue-mcp` and `create-app mcp` may well be servers. */
const SCAFFOLDS = new RegExp(
  [
    /^((p?npm|yarn|bun) create|(cargo|dotnet) new|(uvx )?cookiecutter) /,
    /^((npx|pnpx|bunx|uvx|(pnpm|yarn) dlx|npm exec|pipx run) (-y |--yes )?)(?!.* (mcp|serve|(--)?stdio)( |$))(@[\w.-]+\/create([@ ]|$)|(@[\w.-]+\/)?create-(?![\w.-]+-mcp(-server)?([@ ]|$)))/,
  ]
    .map(({ source }) => source)
    .join('|'),
);

const NOT_SERVERS: [RegExp, string][] = [
  [/^(git clone|gh repo clone) /, 'That fetches the server’s source. Build it in a terminal first.'],
  [
    /^(rm|rmdir|del|mv|ln|ls|cat|tail|grep|touch|tar|unzip|open|start|nano|vim?|which|where|kill|git|systemctl) /,
    'That is a command for your terminal, and is not a server.',
  ],
  [/^(curl|wget|irm|iwr) /, 'That downloads or calls something, and is not a server.'],
  [
    /^\/|^(claude|codex|gemini|code|cursor|amp|copilot|opencode|goose|droid|qwen)( (?!mcp[ -]serve)|$)/,
    'That is a command for another client, and it does not say how the server starts.',
  ],
  [/@modelcontextprotocol\/inspector|^(uv run )?(fast)?mcp dev /, 'That opens a tool for testing a server.'],
  [
    /^([^-\s]\S* (-\S+ )*){1,3}(install|init|setup|configure|login|add)( |$)|^\S+ (-\S+ )*(add-mcp|install-mcp|mcp-add)\b/,
    'That is an installer, which sets up other programs and is not itself a server.',
  ],
  [SCAFFOLDS, 'That makes a new project, and is not itself a server.'],
  [/ --(help|version)$/, 'That only prints some text, and does not start the server.'],
  [
    /^(?!.* https?:\/\/).* (--transport[ =](sse|http|streamable\S*)|--(sse|http))( |$)|^docker[ -]compose (.* )?up/,
    LISTENS,
  ],
  // In other servers' commands, these words can mean something else.
  [
    /^(\S+ ){1,4}(@playwright\/mcp(@\S+)? (.* )?--port[ =]|\S*server-everything(@\S+)? (sse|streamableHttp)( |$))/,
    LISTENS,
  ],
  [
    /^(docker|podman) run (?!(.* )?(-[a-z]*i[a-z]*|--interactive\S*) )/,
    'Without -i, Trefoil cannot talk to that container. If it listens at an address, add the address.',
  ],
];

export const prepares = (words: string[]): boolean => PREPARES.test(words.join(' '));

export const onlyInstalls = (): Problem =>
  new Problem(`That installs or builds a program, and does not start a server. ${INSTEAD}`);

/** A file that describes a server is not its program. */
export function checkProgram(path: string): void {
  const kind = isBundleName(path) ? 'a bundle' : /\.(jsonc?|toml|ya?ml)$/i.test(path) && 'a config file';
  if (kind) throw new Problem(`That is ${kind}, and not a program. Choose “A file…” to open it.`);
}

/** Refuses a command line that READMEs show beside a server's, and words that are no command at all. */
export async function checkCommand(
  command: string,
  args: string[],
  env: () => Promise<NodeJS.ProcessEnv>,
): Promise<void> {
  checkProgram(command);
  // A full path is accepted unchecked, but a word such as `/plugin` is another client's slash command.
  if (/.[/\\]/.test(command) && !command.startsWith('@')) return;
  const line = [command, ...args].join(' ');
  const [, reason] = NOT_SERVERS.find(([pattern]) => pattern.test(line)) ?? [];
  if (reason) throw new Problem(`${reason} ${INSTEAD}`);
  if (LAUNCHER.test(command)) {
    if (args.length > 0) return;
    throw new Problem(`“${command}” needs the name of the server that it should run.`);
  }
  const isLikeCommand = /^[a-z][\w.-]*$/.test(command) && args.some((word) => /^-\S|[/\\]/.test(word));
  if (isLikeCommand) return;
  const { PATH, Path } = await env();
  if (!(await which(command, { path: PATH ?? Path, nothrow: true })))
    throw new Problem(`There is no program called “${command}” on this computer. ${INSTEAD}`);
}

const PAGES: [RegExp, string][] = [
  [/\.(mcpb|dxt)$/, 'That is a bundle’s address. Download the file, and open it here.'],
  [
    /^((gist\.)?github\.com|gitlab\.com|bitbucket\.org|codeberg\.org)\/(?!api\/)|\.git$/,
    `That is a repository’s page, not a server’s address. ${INSTEAD}`,
  ],
  [
    /^(npmjs\.com|pypi\.org|crates\.io|nuget\.org|hub\.docker\.com|marketplace\.visualstudio\.com|smithery\.ai|mcp\.so|mcpservers\.org|pulsemcp\.com|glama\.ai\/mcp|img\.shields\.io)\/|\.(md|html?|zip|gz|svg|png)$/,
    `That is a page about a server, not its address. ${INSTEAD}`,
  ],
];

export function checkAddress(address: string): void {
  const url = URL.parse(address);
  const place = url ? url.hostname.replace(/^www\./, '') + url.pathname : '';
  const [, reason] = PAGES.find(([pattern]) => pattern.test(place)) ?? [];
  if (reason) throw new Problem(reason);
}
