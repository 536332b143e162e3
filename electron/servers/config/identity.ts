import { quote } from 'shlex';
import { sha256 } from '../../base/hash';
import { extractNamedSecrets, extractSecrets } from '../adding/secrets';
import type { Launch } from './server-config';

export function describeLaunch(launch: Launch): string {
  switch (launch.kind) {
    case 'local':
      // The braces of a variable need no quotes here, since no shell will read them.
      return [
        launch.command,
        ...launch.args.map((arg) => (/^[\w@%+=:,./~${}\\-]+$/.test(arg) ? arg : quote(arg))),
      ].join(' ');
    case 'remote':
      return launch.url;
    case 'sample':
      return 'The sample server, built into Trefoil';
    case 'invalid':
      return '';
  }
}

function digests(values: Record<string, string>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(values).map(([name, value]) => [name, `hidden, #${sha256(value).slice(0, 12)}`]),
  );
}

/** Identifies the server that a grant was given to. It is stored and shown, so possible secrets appear only as digests. */
export function launchIdentity(launch: Launch): unknown {
  const mask = (text: unknown): unknown => {
    // Masking more than this would change the identities that are stored, and their grants would lapse.
    const { config, secrets } = extractNamedSecrets({ text });
    return secrets.size > 0 ? { shown: config.text, ...digests(Object.fromEntries(secrets)) } : text;
  };
  if (launch.kind === 'local')
    return { ...launch, command: mask(launch.command), args: mask(launch.args), env: digests(launch.env) };
  if (launch.kind === 'remote') return { url: mask(launch.url), headers: digests(launch.headers) };
  return { kind: launch.kind };
}

/** For the screen: the command or address, without the secrets that are written in it. */
export function describeSafely(launch: Launch): string {
  return describeLaunch(extractSecrets({ launch }).config.launch as Launch);
}
