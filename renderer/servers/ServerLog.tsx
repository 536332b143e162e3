import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { LogLine } from '#shared/servers';
import { useFollow } from '../chat/use-follow';
import { useRequest } from '../state/requests';
import { CopyButton } from '../ui/CopyButton';

const REFRESH_MS = 700;
const MARKS: Record<LogLine['kind'], string> = {
  sent: '→',
  received: '←',
  stderr: 'stderr',
  stdout: 'stdout',
  status: '•',
};

const format = ({ time, kind, text }: LogLine): string =>
  `${new Date(time).toLocaleTimeString('en-GB')} ${MARKS[kind]} ${text}`;

export function ServerLog({ server }: { server: string }): ReactNode {
  const [tick, setTick] = useState(0);
  const [query, setQuery] = useState('');
  const scroller = useRef<HTMLDivElement>(null);
  useFollow(scroller);
  useEffect(() => {
    const timer = setInterval(() => setTick((count) => count + 1), REFRESH_MS);
    return () => clearInterval(timer);
  }, []);
  const { value = [], failure, loading } = useRequest('servers.log', { server }, tick);
  const lines = value.filter(({ text }) => text.toLowerCase().includes(query.toLowerCase()));
  const empty =
    failure?.message ?? (loading ? 'Loading…' : query ? 'No line matches.' : 'Nothing has been logged yet.');
  return (
    <div className="flex flex-col gap-2">
      <div className="flex items-center gap-2">
        <input
          aria-label="Search the log"
          placeholder="Search the log"
          value={query}
          onChange={({ target }) => setQuery(target.value)}
          className="control py-1 text-sm"
        />
        <CopyButton label="Copy the log" text={lines.map(format).join('\n')} />
      </div>
      <div ref={scroller} role="group" aria-label={`Log of ${server}`} tabIndex={0} className="well max-h-72">
        <div>
          {lines.length === 0
            ? empty
            : lines.map((line) => (
                <div key={line.id} className="pl-4 -indent-4">
                  {format(line)}
                </div>
              ))}
        </div>
      </div>
    </div>
  );
}
