import { Download } from 'lucide-react';
import { type ComponentType, type ReactNode, useState } from 'react';
import type { BlobId } from '#shared/content/content';
import { directionOf } from '#shared/text/direction';
import { formatNumber, sliceText } from '#shared/text/format';
import { act } from '../../state/bridge';
import { useRequest } from '../../state/requests';
import { Button } from '../../ui/Button';
import { Paragraphs } from '../../ui/Directed';
import { Callout } from '../../ui/Status';

const PAGE_CHARS = 100_000;

interface LongTextProps {
  /** The beginning, where it is at hand. Without it the blob is read at once. */
  start?: string;
  length?: number;
  blob?: BlobId;
  name: string;
  /** Shows one page. */
  Page?: ComponentType<{ text: string }>;
}

export function PlainPage({ text }: { text: string }): ReactNode {
  // JSON and markup read from the left, whatever language is in them.
  const isRightToLeftProse = directionOf(text) === 'rtl' && !/^\s*[[{<]/.test(text);
  return (
    <pre tabIndex={0} className="well max-h-80">
      {isRightToLeftProse ? <Paragraphs text={text} /> : text}
    </pre>
  );
}

/** Text of any length, a page at a time so that the window stays quick. */
export function LongText({ start, length, blob, name, Page = PlainPage }: LongTextProps): ReactNode {
  const [page, setPage] = useState(start === undefined ? 0 : undefined);
  const whole = useRequest('blob.text', blob && page !== undefined ? { blob } : undefined);
  const total = whole.value?.length ?? length ?? 0;
  const from = (page ?? 0) * PAGE_CHARS;
  const text =
    whole.value === undefined ? (start ?? 'Loading…') : sliceText(whole.value, from, from + PAGE_CHARS);
  if (whole.failure) return <Callout tone="error">{whole.failure.message}</Callout>;
  return (
    <div className="min-w-0">
      <Page key={from} text={text} />
      {blob && (start !== undefined || total > PAGE_CHARS) && (
        <div className="text-muted mt-1.5 flex flex-wrap items-center gap-2 text-xs">
          <span className="flex-1">
            Characters {formatNumber(from + 1)} to {formatNumber(from + text.length)} of {formatNumber(total)}
          </span>
          {page === undefined && (
            <Button small onClick={() => setPage(0)}>
              Read all
            </Button>
          )}
          {page !== undefined && total > PAGE_CHARS && (
            <>
              <Button small disabled={page === 0} onClick={() => setPage(page - 1)}>
                Previous
              </Button>
              <Button small disabled={from + PAGE_CHARS >= total} onClick={() => setPage(page + 1)}>
                Next
              </Button>
            </>
          )}
          <Button
            small
            icon={Download}
            onClick={() => act('blob.save', { blob, name, mimeType: 'text/plain' })}
          >
            Save
          </Button>
        </div>
      )}
    </div>
  );
}
