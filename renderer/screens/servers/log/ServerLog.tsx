import { Paperclip } from 'lucide-react';
import { memo, type ReactNode, useDeferredValue, useMemo, useRef, useState } from 'react';
import { formatNumber } from '#shared/text/format';
import type { LogLine } from '#shared/servers/servers';
import { Button } from '../../../ui/Button';
import { useFollow } from '../../../chat/transcript/use-follow';
import { classes } from '../../../ui/classes';
import { CopyButton } from '../../../ui/CopyButton';
import { Offscreen } from '../../../ui/offscreen/Offscreen';
import { Callout, Placeholder } from '../../../ui/Status';
import { attachLog } from './hand-over';
import { asText, type Exchange, MARKS, matching, pairUp, partsOf, timeOf } from './exchanges';
import { useLog } from './use-log';

/** The newest rows are laid out at once, so that the end of the log is where it seems to be. */
const NEAR_ROWS = 40;
/** A longer message is cut to a few lines, until it is opened. */
const SHORT_CHARS = 160;

function Message({ line }: { line: LogLine }): ReactNode {
  const [whole, setWhole] = useState(false);
  const { heading, body } = partsOf(line);
  const { answers } = line;
  const isLong = body.length > SHORT_CHARS;
  return (
    <div className="min-w-0 flex-1">
      <p className={classes('font-semibold', answers?.failed && 'text-danger')}>
        {MARKS[line.kind]}{' '}
        {answers ? `${answers.failed ? 'Failed' : 'Answered'} in ${formatNumber(answers.ms)} ms` : heading}{' '}
        {isLong && (
          <button
            type="button"
            aria-expanded={whole}
            onClick={() => setWhole(!whole)}
            className="text-muted hover:text-ink rounded font-sans font-normal underline"
          >
            {whole ? 'Less' : 'More'}
          </button>
        )}
      </p>{' '}
      <p className="text-muted">{isLong && !whole ? `${body.slice(0, SHORT_CHARS)}…` : body}</p>
    </div>
  );
}

const LogRow = memo(function LogRow({ line, answer, isNear }: Exchange & { isNear: boolean }): ReactNode {
  const isMessage = line.kind === 'sent' || line.kind === 'received';
  return (
    <Offscreen
      lines={isMessage ? 2 : 1}
      isNear={isNear}
      className="flex gap-x-4 border-b px-3 py-1 max-lg:flex-col"
    >
      <span className="text-muted shrink-0">{timeOf(line)}</span>{' '}
      {isMessage ? (
        <Message line={line} />
      ) : (
        <p className="min-w-0 whitespace-pre-wrap">
          <span className="text-muted">{MARKS[line.kind]}</span> {line.text}
        </p>
      )}
      {answer ? <Message line={answer} /> : line.isRequest && <p className="text-muted flex-1">No answer</p>}
    </Offscreen>
  );
});

export default function ServerLog({ server }: { server: string }): ReactNode {
  const [typed, setTyped] = useState('');
  const query = useDeferredValue(typed);
  const scroller = useRef<HTMLDivElement>(null);
  useFollow(scroller);
  const { value, failure, loading } = useLog(server);
  const exchanges = useMemo(() => matching(pairUp(value ?? []), query), [value, query]);
  return (
    <div className="flex min-h-0 flex-1 flex-col gap-2 pb-1.5">
      <div className="flex items-center gap-2">
        <input
          aria-label="Search the log"
          placeholder="Search the log"
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
          className="control py-1 text-sm"
        />
        <Button small icon={Paperclip} onClick={() => attachLog(server)}>
          Attach to chat
        </Button>
        <CopyButton label="Copy the log" write={() => navigator.clipboard.writeText(asText(exchanges))} />
      </div>
      {failure && <Callout tone="error">{failure.message}</Callout>}
      <div
        ref={scroller}
        role="group"
        aria-label={`Log of ${server}`}
        tabIndex={0}
        className="min-h-0 flex-1 overflow-y-auto rounded-lg border"
      >
        <div className={classes(exchanges.length > 0 && 'font-mono text-xs leading-relaxed wrap-anywhere')}>
          {exchanges.map((exchange, index) => (
            <LogRow key={exchange.line.id} {...exchange} isNear={index >= exchanges.length - NEAR_ROWS} />
          ))}
          {exchanges.length === 0 && !failure && (
            <Placeholder loading={loading}>
              {loading ? 'Loading…' : query ? 'No line matches.' : 'Nothing has been logged yet.'}
            </Placeholder>
          )}
        </div>
      </div>
    </div>
  );
}
