import { join } from 'shlex';
import { sha256 } from '../store/hash';
import type { Launch } from './entry';

export function describeLaunch(launch: Launch): string {
  switch (launch.kind) {
    case 'local':
      return `${launch.command} ${join(launch.args)}`.trim();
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

/** What consent is tied to. It is stored and shown, so values that may be secret appear only as digests. */
export function launchIdentity(launch: Launch): unknown {
  if (launch.kind === 'local') return { ...launch, env: digests(launch.env) };
  if (launch.kind === 'remote') return { url: launch.url, headers: digests(launch.headers) };
  return { kind: launch.kind };
}
