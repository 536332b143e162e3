import { memo, type ReactNode } from 'react';
import type { Item, Notice, Segment, Usage, UserMessage } from '#shared/chat';
import { formatTokens } from '#shared/format';
import { Chip } from '../content/Chip';
import { Markdown } from '../content/Markdown';
import { useActivity } from '../state/app';
import { classes } from '../ui/classes';
import { CopyButton } from '../ui/CopyButton';
import { Fold } from '../ui/Fold';
import { Remedies } from '../ui/Remedies';
import { Callout } from '../ui/Status';
import { CallCard } from './CallCard';
import { PromptCard } from './PromptCard';

export function Bubble({
  text,
  attachments,
  faint,
}: Omit<UserMessage, 'kind'> & { faint?: boolean }): ReactNode {
  return (
    <div
      className={classes(
        'ml-auto flex w-fit max-w-[85%] flex-col gap-2 rounded-2xl px-3.5 py-2.5',
        faint ? 'text-muted border border-dashed' : 'bg-sunken',
      )}
    >
      {attachments.length > 0 && (
        <ul className="flex flex-wrap gap-1.5">
          {attachments.map((attachment) => (
            <Chip
              key={attachment.id}
              name={attachment.name}
              source={attachment.source}
              attachment={attachment}
            />
          ))}
        </ul>
      )}
      {text && (
        <p className="text-read max-h-[60vh] overflow-y-auto wrap-anywhere whitespace-pre-wrap">{text}</p>
      )}
    </div>
  );
}

function Aside({ heading, text }: { heading: string; text: string }): ReactNode {
  return (
    <Fold heading={<span className="text-muted text-sm">{heading}</span>}>
      <div className="text-muted mt-2 ml-1.5 border-l-2 pl-3">
        <Markdown text={text} />
      </div>
    </Fold>
  );
}

function usageText({ input, output, cacheRead, cacheWrite }: Usage): string {
  const cached = cacheRead > 0 ? ` (${formatTokens(cacheRead)} from cache)` : '';
  return `${formatTokens(input + cacheRead + cacheWrite)} in${cached} · ${formatTokens(output)} out`;
}

function Reply({
  segments,
  usage,
  finished,
}: {
  segments: Segment[];
  usage?: Usage;
  finished: boolean;
}): ReactNode {
  const text = segments.flatMap((segment) => (segment.type === 'text' ? [segment.text] : [])).join('\n\n');
  return (
    <div className="flex flex-col gap-3">
      {segments.map((segment, index) => {
        if (segment.type === 'call') return <CallCard key={segment.id} id={segment.id} />;
        return segment.type === 'text' ? (
          <Markdown key={index} text={segment.text} />
        ) : (
          <Aside key={index} heading="Thinking" text={segment.text} />
        );
      })}
      {finished && segments.at(-1)?.type === 'text' && (
        <div className="text-muted -mt-1.5 -ml-1 flex items-center gap-1.5 text-xs tabular-nums">
          <CopyButton text={text} label="Copy reply" />
          {usage && usageText(usage)}
        </div>
      )}
    </div>
  );
}

function CurrentRemedies({ notice }: { notice: Notice }): ReactNode {
  return !useActivity() && <Remedies remedies={notice.remedies} />;
}

/** Only the last notice still offers its next step. */
function NoticeRow({ notice, isLast }: { notice: Notice; isLast: boolean }): ReactNode {
  const remedies = isLast && <CurrentRemedies notice={notice} />;
  if (notice.tone === 'error' && isLast) {
    return (
      <Callout tone="error" actions={remedies}>
        {notice.text}
      </Callout>
    );
  }
  return (
    <div className="text-muted flex min-h-7 items-center gap-3 text-sm">
      <span className="min-w-0 wrap-anywhere">{notice.text}</span>
      {remedies}
    </div>
  );
}

export const Message = memo(function Message({ item, isLast }: { item: Item; isLast: boolean }): ReactNode {
  switch (item.kind) {
    case 'user':
      return <Bubble text={item.text} attachments={item.attachments} />;
    case 'reply':
      return <Reply segments={item.segments} usage={item.usage} finished={item.id > 0} />;
    case 'prompt':
      return <PromptCard prompt={item} isLast={isLast} />;
    case 'notice':
      return <NoticeRow notice={item} isLast={isLast} />;
    case 'summary':
      return (
        <div className="border-t border-dashed pt-3">
          <Aside heading="From here on, Claude has a summary of the messages above" text={item.text} />
        </div>
      );
  }
});
