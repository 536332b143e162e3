import { ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { describeSandbox } from '#shared/servers/sandbox';
import { Revealed } from '../../../display/content/Revealed';
import { useApp } from '../../../state/app';

/** For an approval: what a local server can reach, whatever its labels claim. */
export function Reach({ server }: { server: string }): ReactNode {
  const sandbox = useApp(({ servers }) => servers.servers.find(({ name }) => name === server)?.sandbox);
  if (!sandbox) return null;
  const { limits } = sandbox;
  if (!limits)
    return <span className="text-muted text-sm">Not sandboxed: it has the same access as you</span>;
  return (
    <span title={describeSandbox(limits, Infinity)} className="text-muted flex gap-1.5 text-sm wrap-anywhere">
      <ShieldCheck className="text-good mt-0.5 size-3.5 shrink-0" aria-hidden />
      <span>
        <Revealed text={describeSandbox(limits)} />
      </span>
    </span>
  );
}
