import { lazy, type ReactNode, Suspense } from 'react';
import type { PreviewKind } from '../previews/kinds';
import { CsvBlock } from '../tables/sources/CsvBlock';
import { CodeBlock } from './CodeBlock';
import { languageOf } from './info';

const PreviewCard = lazy(() => import('../previews/PreviewCard'));

const PREVIEWS = new Map<string, PreviewKind>([
  ['mermaid', 'diagram'],
  ['vega-lite', 'chart'],
  ['vegalite', 'chart'],
  ['svg', 'picture'],
  ['html', 'page'],
]);

interface FenceProps {
  /** What follows the opening backticks: a language, and perhaps more. */
  info: string;
  code: string;
  /** Its closing backticks have arrived. */
  isComplete: boolean;
}

export function Fence({ info, code, isComplete }: FenceProps): ReactNode {
  const language = languageOf(info);
  if (isComplete && /^[ct]sv$/.test(language)) return <CsvBlock key={code} code={code} language={language} />;
  const kind = PREVIEWS.get(language);
  const source = <CodeBlock code={code} info={info} />;
  if (!kind || !isComplete) return source;
  return (
    <Suspense fallback={source}>
      <PreviewCard key={code} kind={kind} info={info} code={code} />
    </Suspense>
  );
}
