import type { ReactNode } from 'react';
import { type ShownImage, showImage } from '../../state/ui';
import { classes } from '../../ui/classes';

/** An image that opens large. */
export function Thumbnail({ image, small }: { image: ShownImage; small?: boolean }): ReactNode {
  return (
    <button
      type="button"
      title="Open large"
      onClick={() => showImage(image)}
      className="max-w-full cursor-zoom-in self-start rounded-lg"
    >
      <img
        src={image.url}
        alt={image.name}
        className={classes('max-w-full rounded-lg border object-contain', small ? 'max-h-40' : 'max-h-80')}
      />
    </button>
  );
}
