import { lazy, type ReactNode, Suspense } from 'react';
import { CodeBlock } from '../../code/CodeBlock';

const DelimitedTable = lazy(() => import('./DelimitedTable'));

export function CsvBlock({ code, language }: { code: string; language: string }): ReactNode {
  const source = <CodeBlock code={code} info={language} />;
  return (
    <Suspense fallback={source}>
      <DelimitedTable text={code} language={language} source={source} />
    </Suspense>
  );
}
