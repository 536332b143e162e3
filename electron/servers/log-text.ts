import { describeSafely } from './config/identity';
import type { Connection } from './connection';

const MOST_CHARS = 60_000;

/** How a server is started, its state, and the end of its log, for a chat. A secret may have become known after its line was logged. */
export function logAsText({ name, config, status, log }: Connection): string {
  const lines = log.lines.map(
    ({ time, kind, text }) => `${new Date(time).toLocaleTimeString('en-GB')} ${kind}: ${text}`,
  );
  const whole = log.mask(lines.join('\n'));
  const heading = [
    `The log of the MCP server ${name}`,
    `Started as: ${describeSafely(config.launch)}`,
    `State: ${status.state}${'reason' in status ? `. ${status.reason}` : ''}`,
    ...(whole.length > MOST_CHARS ? ['Earlier lines are left out.'] : []),
  ];
  return `${log.mask(heading.join('\n'))}\n\n${whole.slice(-MOST_CHARS)}\n`.toWellFormed();
}
