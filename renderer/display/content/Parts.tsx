import { Download, File, Link2, Paperclip } from 'lucide-react';
import { type ComponentProps, lazy, type ReactNode, Suspense, useMemo } from 'react';
import { type BinaryPart, blobUrl, type LinkPart, type Part, type TextPart } from '#shared/content/content';
import { directionOf } from '#shared/text/direction';
import { formatBytes } from '#shared/text/format';
import { useChatId } from '../../state/app';
import { act } from '../../state/bridge';
import { attach } from '../../state/commands';
import { openOverlay } from '../../state/ui';
import { Button, IconButton } from '../../ui/Button';
import { Directed } from '../../ui/Directed';
import { Difference } from '../difference/Difference';
import { readUnified } from '../difference/unified';
import { Thumbnail } from '../image-viewer/Thumbnail';
import { LongText, PlainPage } from './LongText';
import { OnlyShown } from './OnlyShown';

const DataTree = lazy(() => import('./DataTree'));
const RowsInText = lazy(() => import('../tables/sources/RowsInText'));

/** Longer text is not searched for rows. */
const MOST_TABLE_CHARS = 2_000_000;

function LinkChip({ link: { server, uri, name = uri, description } }: { link: LinkPart }): ReactNode {
  const chatId = useChatId();
  return (
    <span
      role="group"
      aria-label={`Link to ${name}`}
      className="flex max-w-full items-center gap-0.5 rounded-lg border py-0.5 pr-0.5 pl-2 text-sm"
    >
      <button
        type="button"
        aria-label={`Preview ${name}`}
        title={[uri, description].filter(Boolean).join('\n')}
        onClick={() => openOverlay({ kind: 'link', server, uri, name })}
        className="text-resource flex min-w-0 items-center gap-1.5 rounded pr-1 hover:underline"
      >
        <Link2 className="size-3.5" aria-hidden />
        <Directed text={name} className="truncate" />
      </button>
      <IconButton
        label={`Save ${name}`}
        icon={Download}
        onClick={() => act('resources.save', { chatId, server, uri })}
      />
      <IconButton
        label={`Attach ${name}`}
        icon={Paperclip}
        onClick={() => attach({ kind: 'resource', server, uri, name })}
      />
    </span>
  );
}

function Binary({ part }: { part: BinaryPart }): ReactNode {
  const { kind, blob, mimeType, size, note } = part;
  const name = part.name ?? part.uri ?? kind;
  const shown = part.preview ?? part;
  return (
    <div className="flex flex-col items-start gap-1.5">
      {kind === 'image' && (
        <Thumbnail image={{ url: blobUrl(shown.blob, shown.mimeType), name, blob, mimeType }} />
      )}
      {kind === 'audio' && (
        <audio controls src={blobUrl(blob, mimeType)} aria-label={name} className="h-9 max-w-full" />
      )}
      <div className="text-muted flex max-w-full items-center gap-2 text-xs">
        {kind === 'file' && <File aria-hidden />}
        <span className="min-w-0 wrap-anywhere">
          {[part.name ?? part.uri, mimeType, formatBytes(size), note].filter(Boolean).join(' · ')}
        </span>
        <Button small look="quiet" icon={Download} onClick={() => act('blob.save', { blob, name, mimeType })}>
          Save
        </Button>
      </div>
      {part.read && (
        <div role="group" aria-label={`Text of ${name}`} className="w-full">
          <LongText
            start={part.read.text}
            length={part.read.length}
            blob={part.read.blob}
            name={`${name}.txt`}
          />
        </div>
      )}
    </div>
  );
}

function TextPage({ text }: { text: string }): ReactNode {
  const lines = useMemo(() => readUnified(text), [text]);
  if (!lines) return <PlainPage text={text} />;
  return (
    <div className="*:max-h-80">
      <Difference lines={lines} />
    </div>
  );
}

function Content({ part, named }: { part: Exclude<Part, LinkPart>; named: boolean }): ReactNode {
  if (part.kind === 'data')
    return (
      <Suspense>
        <DataTree value={part.value} />
      </Suspense>
    );
  if (part.kind !== 'text') return <Binary part={part} />;
  const name = part.name ?? part.uri;
  const source = (
    <div>
      {named && name && (
        <p dir={directionOf(name)} className="text-resource mb-1 truncate text-left text-xs">
          {name}
        </p>
      )}
      <LongText
        start={part.text || '(empty)'}
        length={part.length}
        blob={part.blob}
        name={name ?? 'result'}
        Page={TextPage}
      />
    </div>
  );
  // A file or a resource shows as it was written.
  const mayHoldRows = !name && part.length <= MOST_TABLE_CHARS;
  return mayHoldRows ? <OrRows text={part.text} blob={part.blob} grid={part.grid} source={source} /> : source;
}

/** No Suspense fallback: showing `source` there would mount it twice, and lose the page being read. */
function OrRows(props: ComponentProps<typeof RowsInText>): ReactNode {
  return (
    <Suspense>
      <RowsInText {...props} />
    </Suspense>
  );
}

const isRecord = (part: Part): part is TextPart =>
  part.kind === 'text' && !part.uri && !part.blob && part.text.startsWith('{');

function Alike({ parts, named }: { parts: Part[]; named: boolean }): ReactNode {
  const links = parts.filter((part) => part.kind === 'link');
  const each = (
    <div className="flex min-w-0 flex-col gap-2">
      {parts.map(
        (part, index) =>
          part.kind !== 'link' && <Content key={index} part={part} named={named || parts.length > 1} />,
      )}
      {links.length > 0 && (
        <div className="flex flex-wrap gap-1.5">
          {links.map((link, index) => (
            <LinkChip key={index} link={link} />
          ))}
        </div>
      )}
    </div>
  );
  // Python's MCP SDK sends a list as one block for each item.
  if (parts.length < 2 || !parts.every(isRecord)) return each;
  return <OrRows text={`[${parts.map(({ text }) => text).join()}]`} source={each} />;
}

/** Content from a server or a file. Text stays text, and links are fetched only on a click. */
export function Parts({ parts, named = true }: { parts: Part[]; named?: boolean }): ReactNode {
  if (!parts.some(({ onlyShown }) => onlyShown)) return <Alike parts={parts} named={named} />;
  const starts = [...parts.keys()].filter(
    (at) => at === 0 || parts[at]?.onlyShown !== parts[at - 1]?.onlyShown,
  );
  return (
    <div className="flex min-w-0 flex-col gap-2">
      {starts.map((start, index) => {
        const run = <Alike key={start} parts={parts.slice(start, starts[index + 1])} named />;
        return parts[start]?.onlyShown ? <OnlyShown key={start}>{run}</OnlyShown> : run;
      })}
    </div>
  );
}
