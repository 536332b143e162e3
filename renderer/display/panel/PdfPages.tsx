import { getDocument, GlobalWorkerOptions, type PDFDocumentProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import workerUrl from 'pdfjs-dist/legacy/build/pdf.worker.min.mjs?url';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { asSentence } from '#shared/text/format';
import { messageOf } from '#shared/base/failure';
import { useChatId } from '../../state/app';
import { useRequest } from '../../state/requests';
import { useNear } from '../../ui/offscreen/use-near';
import { Callout, Placeholder } from '../../ui/Status';

GlobalWorkerOptions.workerSrc = workerUrl;

const PAGE_PX = 1_400;
/** Pictures in these formats, and fonts that name a table in place of holding it, need files that the window does not have. */
const NOT_DRAWN = /\/(JPX|JBIG2|CCITTFax)Decode|\/Encoding\s*\/(Uni|GB|90ms|ETen|KSC)/;

function Page({ pdf, number }: { pdf: PDFDocumentProxy; number: number }): ReactNode {
  const place = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const isNear = useNear(place);
  const [failure, setFailure] = useState<string>();
  useEffect(() => {
    const draw = async (target: HTMLCanvasElement): Promise<void> => {
      const page = await pdf.getPage(number);
      const { width, height } = page.getViewport({ scale: 1 });
      const viewport = page.getViewport({ scale: (PAGE_PX * Math.SQRT2) / Math.max(width, height) });
      Object.assign(target, { width: viewport.width, height: viewport.height });
      await page.render({ canvas: target, viewport }).promise;
    };
    if (canvas.current) draw(canvas.current).catch((error: unknown) => setFailure(messageOf(error)));
  }, [pdf, number, isNear]);
  return (
    <div ref={place} className={isNear ? undefined : 'aspect-[1/1.414]'}>
      {failure && (
        <Callout tone="error">
          Page {number} could not be drawn. {failure}
        </Callout>
      )}
      {isNear && (
        <canvas
          ref={canvas}
          role="img"
          aria-label={`Page ${number}`}
          width={100}
          height={141}
          className="w-full border bg-white"
        />
      )}
    </div>
  );
}

export default function PdfPages({ version }: { version: string }): ReactNode {
  const { value: bytes, failure } = useRequest('files.bytes', { chatId: useChatId(), version });
  const [{ pdf, trouble }, setOpened] = useState<{ pdf?: PDFDocumentProxy; trouble?: string }>({});
  useEffect(() => {
    if (!bytes) return;
    const isPartial = NOT_DRAWN.test(new TextDecoder('latin1').decode(bytes));
    const loading = getDocument({ data: bytes.slice(), useWasm: false });
    loading.promise.then(
      (opened) =>
        setOpened({
          pdf: opened,
          trouble: isPartial ? 'Some of its pictures or letters may be missing here.' : undefined,
        }),
      (error: unknown) => setOpened({ trouble: `It cannot be shown here (${messageOf(error)}).` }),
    );
    return () => void loading.destroy();
  }, [bytes]);
  const problem = failure?.message ?? trouble;
  return (
    <div className="bg-side flex flex-1 flex-col gap-3 p-4">
      {problem && (
        <Callout tone="warning">
          {asSentence(problem)} Open, in the Save menu, shows it in your PDF reader.
        </Callout>
      )}
      {pdf
        ? Array.from({ length: pdf.numPages }, (_, index) => (
            <Page key={index} pdf={pdf} number={index + 1} />
          ))
        : !problem && <Placeholder loading>Loading…</Placeholder>}
    </div>
  );
}
