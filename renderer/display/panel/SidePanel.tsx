import { X } from 'lucide-react';
import {
  type CSSProperties,
  type KeyboardEvent,
  lazy,
  type PointerEvent,
  type ReactNode,
  Suspense,
} from 'react';
import { create } from 'zustand';
import { questionsHere, useApp } from '../../state/app';
import { closePanel } from '../../state/files';
import { useUi } from '../../state/ui';
import { IconButton } from '../../ui/Button';
import { classes } from '../../ui/classes';
import { FileView } from './FileView';

const Preview = lazy(async () => ({ default: (await import('../previews/Preview')).Preview }));

/** As a percentage of the window's width. */
const WIDTH = { least: 25, first: 45, most: 65, step: 5 };
const useWidth = create(() => WIDTH.first);

function resize(percent: number): void {
  useWidth.setState(Math.round(Math.min(WIDTH.most, Math.max(WIDTH.least, percent))), true);
}

function onKeyDown(event: KeyboardEvent): void {
  if (event.key !== 'Escape' || event.defaultPrevented) return;
  event.stopPropagation();
  closePanel();
}

function Edge({ width }: { width: number }): ReactNode {
  const drag = ({ currentTarget, pointerId, clientX }: PointerEvent): void => {
    if (currentTarget.hasPointerCapture(pointerId)) resize(100 * (1 - clientX / innerWidth));
  };
  const step = ({ key }: KeyboardEvent): void => {
    if (key === 'ArrowLeft' || key === 'ArrowRight')
      resize(width + (key === 'ArrowLeft' ? WIDTH.step : -WIDTH.step));
  };
  return (
    <div
      role="separator"
      aria-label="Width of the panel"
      aria-orientation="vertical"
      aria-valuenow={width}
      aria-valuemin={WIDTH.least}
      aria-valuemax={WIDTH.most}
      tabIndex={0}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={drag}
      onKeyDown={step}
      className="hover:bg-chosen absolute inset-y-0 -left-1 z-10 w-2 cursor-col-resize max-lg:hidden"
    />
  );
}

/** The one place beside the chat, for a file or a preview. In a narrow window it takes the whole width. */
export function SidePanel(): ReactNode {
  const shown = useUi((state) => state.enlarged);
  const width = useWidth();
  // Over the chat, it would hide a question.
  const asking = useApp((state) => questionsHere(state).length > 0);
  if (!shown) return null;
  const close = (
    <IconButton autoFocus={'block' in shown} label="Close the panel" icon={X} onClick={closePanel} />
  );
  return (
    <aside
      aria-label="Panel"
      onKeyDown={onKeyDown}
      style={{ '--width': `min(${width}vw, 100vw - 38rem)` } as CSSProperties}
      className={classes(
        'bg-page relative z-10 flex w-(--width) shrink-0 flex-col border-l max-lg:absolute max-lg:inset-0 max-lg:w-full',
        asking && 'max-lg:hidden',
      )}
    >
      <Edge width={width} />
      <Suspense>
        {'block' in shown ? (
          <Preview
            key={shown.block.kind + shown.block.code}
            block={shown.block}
            inSight
            isLarge
            action={close}
          />
        ) : (
          <FileView name={shown.name} version={shown.version} close={close} />
        )}
      </Suspense>
    </aside>
  );
}
