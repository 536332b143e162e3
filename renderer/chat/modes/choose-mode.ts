import type { PermissionMode } from '#shared/settings/settings';
import { type MirroredState, useApp } from '../../state/app';
import { openOverlay } from '../../state/ui';

export function untrustedServers({
  servers,
  settings,
}: Pick<MirroredState, 'servers' | 'settings'>): string[] {
  const isTrusted = (server: string): boolean =>
    settings.trustedServers.some(({ name, lapsed }) => name === server && !lapsed);
  return servers.servers.flatMap(({ name, status }) =>
    status.state === 'ready' && !isTrusted(name) ? [name] : [],
  );
}

/** Bypassing is confirmed first. The mode that relies on labels takes effect at once, and offers to trust servers. */
export function chooseMode(mode: PermissionMode, apply: () => void): void {
  if (mode === 'bypassPermissions') return openOverlay({ kind: 'bypass', apply });
  apply();
  if (mode === 'acceptEdits' && untrustedServers(useApp.getState()).length > 0)
    openOverlay({ kind: 'trust' });
}
