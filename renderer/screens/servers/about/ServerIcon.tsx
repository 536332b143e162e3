import { type ReactNode, useState, useSyncExternalStore } from 'react';
import type { ServerSummary } from '#shared/servers/servers';
import { useRequest } from '../../../state/requests';
import { classes } from '../../../ui/classes';

const DARK = matchMedia('(prefers-color-scheme: dark)');

function onThemeChange(listener: () => void): () => void {
  DARK.addEventListener('change', listener);
  return () => DARK.removeEventListener('change', listener);
}

interface IconProps {
  summary?: ServerSummary;
  className: string;
  /** Shown where the server has no icon that can be used. */
  children: ReactNode;
}

export function ServerIcon({ summary, className, children }: IconProps): ReactNode {
  const theme = useSyncExternalStore(onThemeChange, () => (DARK.matches ? 'dark' : 'light'));
  const iconsId = summary?.claims?.iconsId;
  const { value } = useRequest(
    'servers.icon',
    summary && iconsId ? { server: summary.name, theme } : undefined,
    iconsId,
  );
  const [broken, setBroken] = useState<string>();
  if (!value || value === broken) return children;
  return (
    <img
      src={value}
      alt=""
      onError={() => setBroken(value)}
      className={classes('shrink-0 object-contain', className)}
    />
  );
}
