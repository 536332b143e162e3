import { useEffect, useState } from 'react';
import { LIMITS } from '#shared/base/limits';
import type { LogLine } from '#shared/servers/servers';
import { request } from '../../../state/bridge';
import type { Fetched } from '../../../state/requests';

const REFRESH_MS = 500;

/** Follows a server's log. Only new lines are fetched, so the rows of the others need not be drawn again. */
export function useLog(server: string): Fetched<LogLine[]> {
  const [log, setLog] = useState<Fetched<LogLine[]>>({ loading: true });
  useEffect(() => {
    let timer: number | undefined;
    let current = true;
    const follow = async (known?: LogLine[]): Promise<void> => {
      const response = await request('servers.log', { server, after: known?.at(-1)?.id });
      if (!current) return;
      let value = known;
      if (!response.ok) {
        value = undefined;
        setLog({ failure: response.failure, loading: false });
      } else if (!known || response.value.length > 0) {
        value = [...(known ?? []), ...response.value].slice(-LIMITS.serverLogLines);
        setLog({ value, loading: false });
      }
      timer = window.setTimeout(() => void follow(value), REFRESH_MS);
    };
    void follow();
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [server]);
  return log;
}
