import { lazy, type ReactNode, Suspense } from 'react';

// The list of public suffixes behind the check is large, and seldom needed.
const CheckedAddress = lazy(() => import('./CheckedAddress'));

export function Address({ url }: { url: string }): ReactNode {
  return (
    <Suspense fallback={<p className="well py-2.5 text-sm">{url}</p>}>
      <CheckedAddress url={url} />
    </Suspense>
  );
}
