import { X } from 'lucide-react';
import { type ReactNode, useLayoutEffect, useRef } from 'react';
import { directionOf } from '#shared/text/direction';
import { closeOverlay } from '../state/ui';
import { IconButton } from './Button';
import { classes } from './classes';

interface FrameProps {
  label: string;
  wide?: boolean;
  /** A click outside closes it. Forms do not, so that a stray click loses nothing. */
  light?: boolean;
  children: ReactNode;
}

/** The platform's own modal dialog, which traps the focus and gives it back. */
export function ModalFrame({ label, wide, light, children }: FrameProps): ReactNode {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>('[data-autofocus], input, textarea, select')?.focus();
    return () => {
      dialog?.close();
      // Closing gives the focus back during React's commit, when React ignores focus events, and a text field is
      // left without a caret. Focusing the element again afterwards restores it.
      queueMicrotask(() => {
        const focused = document.activeElement as HTMLElement | null;
        focused?.blur();
        focused?.focus();
      });
    };
  }, []);
  return (
    <dialog
      ref={ref}
      aria-label={label}
      onCancel={(event) => {
        event.preventDefault();
        closeOverlay();
      }}
      onMouseDown={(event) => light && event.target === ref.current && closeOverlay()}
      className={classes(
        'floating mx-auto mt-[10vh] flex max-h-[80vh] max-w-[calc(100vw-3rem)] flex-col overflow-hidden outline-none backdrop:bg-black/30',
        wide ? 'w-3xl' : 'w-xl',
      )}
    >
      {children}
    </dialog>
  );
}

export function Modal({
  label,
  eyebrow,
  children,
  ...frame
}: FrameProps & { eyebrow?: ReactNode }): ReactNode {
  return (
    <ModalFrame label={label} {...frame}>
      <header className="flex items-start gap-3 px-5 pt-4">
        <div className="min-w-0 flex-1">
          {eyebrow && <p className="text-muted mb-1.5 flex items-center gap-1.5 text-sm">{eyebrow}</p>}
          <h2
            dir={directionOf(label)}
            className="line-clamp-2 text-left text-[1.0625rem] font-semibold wrap-anywhere"
          >
            {label}
          </h2>
        </div>
        <IconButton label="Close" icon={X} onClick={closeOverlay} />
      </header>
      {children}
    </ModalFrame>
  );
}

/** The part of a dialog that scrolls. */
export function Body({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="flex min-h-0 flex-col gap-3 overflow-y-auto px-5 py-3 *:shrink-0 last:pb-5">
      {children}
    </div>
  );
}

export function Footer({ children }: { children: ReactNode }): ReactNode {
  return <div className="flex flex-wrap items-center gap-2 px-5 pt-1 pb-4">{children}</div>;
}

export function Spacer(): ReactNode {
  return <span className="flex-1" />;
}
