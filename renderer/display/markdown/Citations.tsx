import { createContext, Fragment, type ReactNode, use } from 'react';
import type { Prose } from '#shared/chat/chat';
import { withMarks } from '#shared/chat/citations';
import { siteOf, type Source } from '#shared/chat/web';
import { Link } from './Link';

/** A mark crosses the parser as its number between two private-use characters, which mean nothing in Markdown. */
const MARK = / ?\uE0F0(\d+)\uE0F1/g;

export const KnownSources = createContext<Source[][]>([]);

export function markedText(prose: Prose): { text: string; sources: Source[][] } {
  const sources: Source[][] = [];
  return { text: withMarks(prose, (cited) => `\uE0F0${sources.push(cited) - 1}\uE0F1`), sources };
}

export const withoutMarks = (text: string): string => text.replace(MARK, '');

function Mark({ number }: { number: number }): ReactNode {
  return use(KnownSources)[number]?.map((source, index) => (
    <bdi key={index} className="citation">
      <Link
        href={source.url}
        title={[source.title, source.quote && `“${source.quote}”`].filter(Boolean).join('\n')}
      >
        {siteOf(source)}
      </Link>
    </bdi>
  ));
}

/** Shows the marks in a run of text, and the words between them by `render`. */
export function withCitations(text: string, render: (words: string) => ReactNode): ReactNode {
  const pieces = text.split(MARK);
  if (pieces.length === 1) return render(text);
  return pieces.map((piece, index) => (
    <Fragment key={index}>{index % 2 === 0 ? render(piece) : <Mark number={Number(piece)} />}</Fragment>
  ));
}
