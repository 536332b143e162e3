import { type ReactNode, useMemo } from 'react';
import { compare, compareLines, comparingDeadline } from '#shared/text/difference';
import { Difference } from '../difference/Difference';
import { Markdown } from '../markdown/Markdown';
import { parseFrom } from '../markdown/syntax/blocks';
import { isDocument } from './Reading';

interface Texts {
  before: string;
  after: string;
}

/** A document's paragraphs, lists, tables and so on. No text is left out between them. */
function blocksOf(written: string): string[] {
  const text = written.replace(/\r\n?/g, '\n');
  const starts = parseFrom(text, 0).map(({ offset }, index) => (index === 0 ? 0 : offset));
  return (starts.length > 0 ? starts : [0]).map((start, index) =>
    text.slice(start, starts[index + 1]).trimEnd(),
  );
}

/** Stretches that are the same in both versions, and between them those that differ. */
function passagesOf({ before, after }: Texts): Texts[] {
  const passages: Texts[] = [];
  let differing: Texts | undefined;
  for (const { change, items } of compare(blocksOf(before), blocksOf(after), comparingDeadline())) {
    const text = items.join('\n\n');
    if (change === 'same') {
      differing = undefined;
      passages.push({ before: text, after: text });
    } else {
      if (!differing) passages.push((differing = { before: '', after: '' }));
      differing[change === 'removed' ? 'before' : 'after'] += text;
    }
  }
  return passages;
}

function Lines({ before, after }: Texts): ReactNode {
  const lines = useMemo(() => compareLines(before, after, comparingDeadline()), [before, after]);
  return (
    <div className="*:bg-transparent *:py-0 *:font-sans *:text-base">
      <Difference lines={lines} />
    </div>
  );
}

const reveal = (element: HTMLElement | null): void => element?.scrollIntoView({ block: 'center' });

/** A document reads as it is laid out, apart from the blocks that changed. */
function DocumentChanges({ before, after }: Texts): ReactNode {
  const passages = useMemo(() => passagesOf({ before, after }), [before, after]);
  const firstChange = passages.findIndex((passage) => passage.before !== passage.after);
  if (firstChange < 0) return <Lines before={before} after={after} />;
  return passages.map((passage, index) =>
    passage.before === passage.after ? (
      <Markdown key={index} text={passage.after} />
    ) : (
      <div key={index} className="-mx-3">
        {index === firstChange && <div key={passage.after} ref={reveal} />}
        <Lines {...passage} />
      </div>
    ),
  );
}

/** How one version of a file differs from an earlier one. */
export function Changes({ name, ...texts }: Texts & { name: string }): ReactNode {
  return isDocument(name) ? (
    <div className="mx-auto flex w-full max-w-3xl flex-col gap-4 px-6 py-6">
      <DocumentChanges {...texts} />
    </div>
  ) : (
    <div className="p-4">
      <Lines {...texts} />
    </div>
  );
}
