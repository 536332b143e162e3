import { Globe } from 'lucide-react';
import type { ReactNode } from 'react';
import { count } from '#shared/text/format';
import { siteOf, type WebStep } from '#shared/chat/web';
import { Link } from '../../display/markdown/Link';
import { Chevron } from '../../ui/Fold';
import { Spinner } from '../../ui/Status';

const WORDS = {
  web_search: { running: 'Searching the web', done: 'Searched the web', other: 'Search the web' },
  web_fetch: { running: 'Fetching', done: 'Fetched', other: 'Fetch' },
};

function Ending({ step: { tool, state, sources } }: { step: WebStep }): ReactNode {
  if (state === 'running') return <Spinner />;
  if (state === 'failed') return <span className="text-danger">Failed</span>;
  if (state === 'unfinished') return 'Not finished';
  return tool === 'web_search' && count(sources.length, 'result');
}

interface WebStepProps {
  step: WebStep;
  open: boolean;
  onToggle: (open: boolean) => void;
}

/** A search or a fetch. Opened, it shows all that was sent out, and what was found. */
export function WebStepRow({ step, open, onToggle }: WebStepProps): ReactNode {
  const { tool, state, target, error, sources } = step;
  return (
    <>
      <button
        type="button"
        aria-expanded={open}
        onClick={() => onToggle(!open)}
        className="text-muted hover:text-ink flex h-7 w-full items-center gap-1.5 rounded text-left"
      >
        <Chevron open={open} />
        <Globe className="text-tool size-3.5 shrink-0" aria-hidden />
        <span className="shrink-0">
          {WORDS[tool][state === 'running' || state === 'done' ? state : 'other']}
        </span>{' '}
        <bdi className="text-ink truncate">{target}</bdi>{' '}
        <span className="ml-auto shrink-0 pl-2 text-sm">
          <Ending step={step} />
        </span>
      </button>
      {error && <p className="text-muted ml-10 text-sm">{error}</p>}
      {open && (
        <div data-findable className="my-1 ml-1.5 flex flex-col gap-1 border-l-2 pl-3 text-sm">
          <p className="text-muted wrap-anywhere">{target}</p>
          {sources.map((source, index) => (
            <p key={index} className="truncate [&_a:hover]:underline">
              <Link href={source.url}>
                <bdi>{source.title || source.url}</bdi>
              </Link>{' '}
              {source.url && <span className="text-muted">{siteOf(source)}</span>}
            </p>
          ))}
        </div>
      )}
    </>
  );
}
