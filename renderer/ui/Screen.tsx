import { X } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { directionOf } from '#shared/text/direction';
import { SidebarToggle } from '../shell/sidebar/SidebarToggle';
import { questionsHere, useApp } from '../state/app';
import { isCovered, showScreen, useUi } from '../state/ui';
import { firstClick } from './input/first-click';
import { IconButton } from './Button';

export function TitleBar({
  title,
  lead,
  children,
}: {
  title: string;
  lead?: ReactNode;
  children?: ReactNode;
}): ReactNode {
  const folded = useApp((state) => state.sidebarFolded);
  return (
    <header className="flex h-12 shrink-0 items-center gap-2 border-b pr-3 pl-5">
      {folded && <SidebarToggle />}
      {lead}
      <h1 dir={directionOf(title)} className="min-w-0 flex-1 truncate text-left font-semibold">
        {title}
      </h1>
      {children}
    </header>
  );
}

/** Escape belongs to a dialog or a question if there is one, and does nothing in a field. */
function leaveOnEscape({ key, target, defaultPrevented }: KeyboardEvent): void {
  if (key !== 'Escape' || defaultPrevented) return;
  const isInField = target instanceof Element && target.matches('input, textarea, select');
  if (!isInField && !isCovered(useUi.getState()) && questionsHere(useApp.getState()).length === 0)
    showScreen('chat');
}

/** A page that takes the chat's place, and the keyboard's focus with it. */
export function Screen({
  title,
  actions,
  fills,
  children,
}: {
  title: string;
  actions?: ReactNode;
  /** Its content takes the whole width and height, in place of a column. */
  fills?: boolean;
  children: ReactNode;
}): ReactNode {
  const body = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!document.activeElement?.closest('[aria-modal]')) body.current?.focus();
    window.addEventListener('keydown', leaveOnEscape);
    return () => window.removeEventListener('keydown', leaveOnEscape);
  }, []);
  return (
    <>
      <TitleBar title={title}>
        {actions}
        <IconButton label="Back to chat" icon={X} onClick={() => showScreen('chat')} />
      </TitleBar>
      <div ref={body} tabIndex={-1} className="relative min-h-0 flex-1 overflow-y-auto outline-none">
        <div className={fills ? 'flex h-full flex-col p-4' : 'column flex flex-col gap-8 py-6'}>
          {children}
        </div>
      </div>
    </>
  );
}

export function Section({
  title,
  hint,
  children,
}: {
  title: string;
  hint?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <section className="flex flex-col gap-3">
      <div>
        <h2 className="font-semibold">{title}</h2>
        {hint && <p className="text-muted mt-0.5 text-sm">{hint}</p>}
      </div>
      {children}
    </section>
  );
}

export function EmptyList({ children }: { children: ReactNode }): ReactNode {
  return <p className="text-muted rounded-lg border border-dashed px-3 py-2 text-sm">{children}</p>;
}

/** Bordered rows, each with a way to remove it. */
export function RemovableRows({
  rows,
  empty,
}: {
  rows: { key: string; name: string; content: ReactNode; remove: () => void }[];
  empty?: string;
}): ReactNode {
  if (rows.length === 0) return <EmptyList>{empty}</EmptyList>;
  return (
    <ul className="divide-y rounded-lg border">
      {rows.map(({ key, name, content, remove }) => (
        <li key={key} className="flex items-center gap-2 py-1.5 pr-1.5 pl-3 text-sm">
          <div className="flex min-w-0 flex-1 flex-wrap items-center gap-x-2 gap-y-1 wrap-anywhere">
            {content}
          </div>
          <IconButton label={`Remove ${name}`} icon={X} onClick={firstClick(remove)} />
        </li>
      ))}
    </ul>
  );
}
