import { Download, X, ZoomIn, ZoomOut } from 'lucide-react';
import {
  type KeyboardEvent,
  type PointerEvent,
  type ReactNode,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import { act } from '../../state/bridge';
import { type ShownImage, showImage } from '../../state/ui';
import { Button, IconButton } from '../../ui/Button';
import { classes } from '../../ui/classes';
import { CopyButton } from '../../ui/CopyButton';
import { Directed } from '../../ui/Directed';
import { Callout } from '../../ui/Status';
import { type Size, useZoom } from './use-zoom';

const STEP = 1.5;
/** From here on, pixels show as squares instead of a blur. */
const SHARP_SCALE = 3;

/** The clipboard takes only PNG. */
async function copyImage(url: string): Promise<void> {
  const image = Object.assign(new Image(), { src: url });
  await image.decode();
  const canvas = new OffscreenCanvas(image.naturalWidth, image.naturalHeight);
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  await navigator.clipboard.write([new ClipboardItem({ 'image/png': await canvas.convertToBlob() })]);
}

function pan({ currentTarget, pointerId, movementX, movementY }: PointerEvent): void {
  if (currentTarget.hasPointerCapture(pointerId))
    currentTarget.parentElement?.scrollBy(-movementX, -movementY);
}

/** It opens over any other dialog, which is still there when it closes. */
export default function ImageViewer({
  image: { url, name, blob, mimeType },
}: {
  image: ShownImage;
}): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const stage = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState<Size>();
  const [failed, setFailed] = useState(false);
  const { scale, isFitted, fit, zoomTo } = useZoom(stage, size);
  useLayoutEffect(() => {
    dialog.current?.showModal();
    stage.current?.focus();
  }, []);
  const zoomIn = (): void => zoomTo(scale * STEP);
  const zoomOut = (): void => zoomTo(scale / STEP);
  const onKeyDown = ({ key, ctrlKey, metaKey }: KeyboardEvent): void => {
    if (ctrlKey || metaKey) return;
    if (key === '+' || key === '=') zoomIn();
    else if (key === '-') zoomOut();
    else if (key === '0') fit();
    else if (key === '1') zoomTo(1);
    // The browser then scrolls it, even if a button had the focus.
    else if (key.startsWith('Arrow')) stage.current?.focus();
  };
  return (
    <dialog
      ref={dialog}
      aria-label={name}
      onClose={() => showImage(undefined)}
      onKeyDown={onKeyDown}
      className="floating m-auto size-[calc(100%-2rem)] max-h-none max-w-none flex-col overflow-hidden outline-none backdrop:bg-black/50 open:flex"
    >
      <header className="flex h-11 shrink-0 items-center gap-1 border-b pr-2.5 pl-4">
        <h2 className="flex min-w-0 font-semibold">
          <Directed text={name} className="truncate" />
        </h2>
        <span className="text-muted flex-1 px-2 text-sm whitespace-nowrap">
          {size && `${size.width} × ${size.height}`}
        </span>
        <IconButton label="Zoom out" icon={ZoomOut} onClick={zoomOut} />
        <output aria-label="Zoom" className="text-muted w-11 shrink-0 text-center text-sm tabular-nums">
          {Math.round(scale * 100)}%
        </output>
        <IconButton label="Zoom in" icon={ZoomIn} onClick={zoomIn} />
        <Button small look="quiet" title="Fit (0)" onClick={fit}>
          Fit
        </Button>
        <Button small look="quiet" title="Actual size (1)" onClick={() => zoomTo(1)}>
          100%
        </Button>
        {size && <CopyButton label="Copy image" write={() => copyImage(url)} />}
        <IconButton
          label="Save image"
          icon={Download}
          onClick={() => act('blob.save', { blob, name, mimeType })}
        />
        <IconButton label="Close" icon={X} onClick={() => dialog.current?.close()} />
      </header>
      {failed && <Callout tone="error">This image could not be shown. You can still save it.</Callout>}
      <div
        ref={stage}
        role="group"
        aria-label="Image"
        tabIndex={0}
        className="bg-sunken flex min-h-0 flex-1 overflow-auto outline-none"
      >
        <img
          src={url}
          alt={name}
          draggable={false}
          onLoad={({ currentTarget }) =>
            setSize({ width: currentTarget.naturalWidth, height: currentTarget.naturalHeight })
          }
          onError={() => setFailed(true)}
          onDoubleClick={(event) => (isFitted ? zoomTo(scale < 1 ? 1 : 2, event) : fit())}
          onPointerDown={({ currentTarget, pointerId, button }) =>
            button === 0 && currentTarget.setPointerCapture(pointerId)
          }
          onPointerMove={pan}
          style={size && { width: size.width * scale, height: size.height * scale }}
          className={classes(
            'm-auto max-w-none shrink-0 select-none',
            !size && 'hidden',
            !isFitted && 'cursor-grab active:cursor-grabbing',
            scale >= SHARP_SCALE && '[image-rendering:pixelated]',
          )}
        />
      </div>
    </dialog>
  );
}
