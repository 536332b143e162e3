import which from 'which';
import { Problem } from '#shared/base/failure';
import { isBundleName } from '#shared/servers/bundles';

export const LAUNCHER =
  /^(npx|uvx?|bunx?|p?npm|pnpx|yarn|pipx|node|deno|python[\d.]*|py|docker|podman|dnx|dotnet|go|java)$/;

/** A file that describes a server is not its program. */
export function checkProgram(path: string): void {
  const kind = isBundleName(path) ? 'a bundle' : /\.(jsonc?|toml|ya?ml)$/i.test(path) && 'a config file';
  if (kind) throw new Problem(`That is ${kind}, and not a program. Choose “A file…” to open it.`);
}

/** Refuses only words that name nothing to run. What a command is for is a guess, and so only a caution. */
export async function checkCommand(
  command: string,
  args: string[],
  env: () => Promise<NodeJS.ProcessEnv>,
): Promise<void> {
  checkProgram(command);
  // A full path is accepted unchecked, but a word such as `/plugin` is another client's slash command.
  if (/.[/\\]/.test(command) && !command.startsWith('@')) return;
  if (LAUNCHER.test(command)) {
    if (args.length > 0) return;
    throw new Problem(`“${command}” needs the name of the server that it should run.`);
  }
  const isLikeCommand = /^[a-z][\w.-]*$/.test(command) && args.some((word) => /^-\S|[/\\]/.test(word));
  if (isLikeCommand) return;
  const { PATH, Path } = await env();
  if (!(await which(command, { path: PATH ?? Path, nothrow: true })))
    throw new Problem(
      `There is no program called “${command}” on this computer. Paste the JSON, the address or the command that its README gives for a client.`,
    );
}
