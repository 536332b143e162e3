import type { LogLine } from '#shared/servers/servers';

/** A request with its answer, or a line that stands alone. */
export interface Exchange {
  line: LogLine;
  answer?: LogLine;
}

export const MARKS: Record<LogLine['kind'], string> = {
  sent: '→',
  received: '←',
  stderr: 'stderr',
  stdout: 'stdout',
  status: '•',
};

const CLOCK = new Intl.DateTimeFormat('en-GB', { timeStyle: 'medium' });

export const timeOf = ({ time }: LogLine): string => CLOCK.format(time);

const linesOf = ({ line, answer }: Exchange): LogLine[] => (answer ? [line, answer] : [line]);

/** An answer whose request has left the log stands alone. */
export function pairUp(lines: LogLine[]): Exchange[] {
  const exchanges = new Map<number, Exchange>();
  for (const line of lines) {
    const asked = line.answers && exchanges.get(line.answers.line);
    if (asked) asked.answer = line;
    else exchanges.set(line.id, { line });
  }
  return [...exchanges.values()];
}

/** A match in either half keeps both. */
export function matching(exchanges: Exchange[], query: string): Exchange[] {
  const wanted = query.trim().toLowerCase();
  return exchanges.filter((exchange) =>
    linesOf(exchange).some(({ kind, text }) => `${MARKS[kind]} ${text}`.toLowerCase().includes(wanted)),
  );
}

export function asText(exchanges: Exchange[]): string {
  return exchanges
    .flatMap(linesOf)
    .map((line) => `${timeOf(line)} ${MARKS[line.kind]} ${line.text}`)
    .join('\n');
}

/** A protocol message is logged as a heading, and then its JSON. */
export function partsOf({ text }: LogLine): { heading: string; body: string } {
  const at = text.indexOf(' {');
  return at < 0 ? { heading: '', body: text } : { heading: text.slice(0, at), body: text.slice(at + 1) };
}
