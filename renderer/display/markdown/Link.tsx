import { ImageOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { isOpenable, isWebAddress } from '#shared/network/urls';
import { act } from '../../state/bridge';

interface LinkProps {
  href: string;
  title?: string;
  /** For an address that is its own text, which reads from the left in any sentence. */
  dir?: 'ltr';
  children: ReactNode;
}

/** An address that cannot be opened, such as a path, is shown after its words. */
export function Link({ href, title, dir, children }: LinkProps): ReactNode {
  if (!isOpenable(href))
    return (
      <span title={title}>
        {children}
        {href !== children && href && <span className="text-muted"> ({href})</span>}
      </span>
    );
  return (
    <a
      href={href}
      dir={dir}
      title={title ? `${title}\n${href}` : href}
      draggable={false}
      onClick={(event) => {
        event.preventDefault();
        act('app.openLink', { url: href });
      }}
    >
      {children}
    </a>
  );
}

/** Loading an image would tell its host whatever the address holds, so it opens in the browser, on a click. */
export function ImageLink({ src, title, alt }: { src: string; title?: string; alt: string }): ReactNode {
  return (
    <Link href={src.startsWith('data:') ? '' : src} title={title}>
      <ImageOff className="text-muted me-1 inline align-text-bottom" aria-hidden />
      {alt || 'Image'}
      {isWebAddress(src) && ` (image at ${new URL(src).host})`}
    </Link>
  );
}
