import { FileText, Table2, TriangleAlert, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import { NOTABLE } from '#shared/model/spending';
import type { AttachmentSource, AttachmentSummary } from '#shared/content/content';
import { countTokens, formatTokens } from '#shared/text/format';
import { useApp } from '../../state/app';
import { openOverlay } from '../../state/ui';
import { classes } from '../../ui/classes';
import { Directed } from '../../ui/Directed';

function describe(name: string, source: AttachmentSource): string {
  if (source.kind === 'file') return source.imported ? `${name}, imported with its project` : source.path;
  return source.kind === 'upload' ? name : `${name}, from ${source.server}`;
}

interface ChipProps {
  name: string;
  source: AttachmentSource;
  /** Absent until it has been read. */
  attachment?: AttachmentSummary;
  failed?: boolean;
  children?: ReactNode;
}

/** An attachment, in the composer or in a sent message. */
export function Chip({ name, source, attachment, failed, children }: ChipProps): ReactNode {
  const changed = useApp(({ chat }) => attachment !== undefined && chat.changed.includes(attachment.id));
  const { warning, hasCaution, wholeTokens, choices } = attachment ?? {};
  const fromTool = source.kind === 'result' || source.kind === 'view';
  const Icon =
    warning || hasCaution || failed ? TriangleAlert : wholeTokens ? Table2 : fromTool ? Wrench : FileText;
  return (
    <li
      className={classes(
        'bg-raised flex h-7 max-w-full items-center gap-1.5 rounded-lg border px-2 text-sm',
        failed && 'border-danger/60',
        warning !== undefined && 'border-tool/60 border-dashed',
      )}
    >
      <button
        type="button"
        disabled={!attachment}
        title={describe(name, source)}
        onClick={() => attachment && openOverlay({ kind: 'attachment', attachment })}
        className={classes(
          'flex min-w-0 items-center gap-1.5 rounded',
          failed ? 'text-danger' : warning || hasCaution ? 'text-tool' : 'text-resource',
        )}
      >
        <Icon className="size-3.5" aria-hidden />
        <Directed text={name} className="max-w-80 truncate" />
      </button>
      {attachment && (
        <span
          className={classes(
            'text-muted shrink-0 tabular-nums',
            !warning && (wholeTokens ?? attachment.tokens) < NOTABLE.tokens && 'sr-only',
          )}
        >
          {warning ? 'incomplete' : countTokens(attachment.tokens)}
          {!warning && wholeTokens && !choices?.whole && `, or ${formatTokens(wholeTokens)} whole`}
        </span>
      )}
      {attachment && changed && (
        <button
          type="button"
          onClick={() => openOverlay({ kind: 'difference', attachment })}
          className="text-tool shrink-0 rounded hover:underline"
        >
          changed since
        </button>
      )}
      {children}
    </li>
  );
}
