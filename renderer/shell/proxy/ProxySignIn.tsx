import { lazy, type ReactNode, Suspense } from 'react';
import { useApp } from '../../state/app';

const ProxyDialog = lazy(() => import('./ProxyDialog'));

/** Apart from the other overlays, since it can be needed over any of them, and over the first screen. */
export function ProxySignIn(): ReactNode {
  const question = useApp((state) => state.proxyQuestion);
  return <Suspense>{question && <ProxyDialog key={question.id} question={question} />}</Suspense>;
}
