import { lazy, type ReactNode } from 'react';
import { extensionOf, type FileContent } from '#shared/chat/files';
import { blobUrl } from '#shared/content/content';
import { Source } from '../code/CodeBlock';
import { Parts } from '../content/Parts';
import { Markdown } from '../markdown/Markdown';
import type { PreviewKind } from '../previews/kinds';
import { CsvBlock } from '../tables/sources/CsvBlock';

const Preview = lazy(async () => ({ default: (await import('../previews/Preview')).Preview }));
const PdfPages = lazy(() => import('./PdfPages'));

/** By extension: what a file is shown as, and the language of its source. */
const PREVIEWS: Partial<Record<string, { kind: PreviewKind; info: string }>> = {
  html: { kind: 'page', info: 'html' },
  htm: { kind: 'page', info: 'html' },
  svg: { kind: 'picture', info: 'svg' },
  mmd: { kind: 'diagram', info: 'mermaid' },
  'vl.json': { kind: 'chart', info: 'vega-lite' },
};
/** A longer document's text is shown a page at a time. */
const LONGEST_LAID_OUT = 2_000_000;

/** A name such as "Plan v1.2" has no real extension. */
export const isDocument = (name: string): boolean => /^(md|markdown|\d*)$/.test(extensionOf(name));

export const isWebPage = (name: string): boolean => PREVIEWS[extensionOf(name)]?.kind === 'page';

const Page = ({ text }: { text: string }): ReactNode => (
  <div className="mx-auto w-full max-w-3xl px-6 py-6">
    <Markdown text={text} />
  </div>
);

/** A file as what it is. While it `isGrowing`, what could not be drawn from half its text shows as source. */
export function Reading({
  name,
  content: { version, text, binary },
  isGrowing,
}: {
  name: string;
  content: FileContent;
  isGrowing?: boolean;
}): ReactNode {
  const extension = extensionOf(name);
  if (binary?.mimeType === 'application/pdf') return <PdfPages key={version} version={version} />;
  if (binary?.kind === 'image') {
    const { blob, mimeType } = binary.preview ?? binary;
    return <img src={blobUrl(blob, mimeType)} alt={name} className="m-auto max-w-full p-4" />;
  }
  if (binary && (text === undefined || text.length > LONGEST_LAID_OUT))
    return (
      <div className="p-4">
        <Parts parts={[binary]} />
      </div>
    );
  const code = text ?? '';
  if (binary || isDocument(name)) return <Page text={code} />;
  const preview = isGrowing ? undefined : PREVIEWS[extension];
  if (preview) return <Preview key={version} block={{ ...preview, code }} inSight isLarge action={null} />;
  if (/^[ct]sv$/.test(extension) && !isGrowing)
    return (
      <div className="markdown p-4">
        <CsvBlock key={version} code={code} language={extension} />
      </div>
    );
  return (
    <div className="pt-3">
      <Source code={code} language={extension} wraps={extension === 'txt'} />
    </div>
  );
}
