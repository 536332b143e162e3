import { type ReactNode, useMemo } from 'react';
import type { Citation } from '#shared/chat/web';
import { Boundary } from '../../ui/Boundary';
import { KnownSources, markedText } from './Citations';
import { Document } from './Document';

const Plain = ({ text }: { text: string }): ReactNode => (
  <p dir="auto" className="whitespace-pre-wrap">
    {text}
  </p>
);

interface MarkdownProps {
  text: string;
  citations?: Citation[];
}

function Parsed({ text, citations }: MarkdownProps): ReactNode {
  const marked = useMemo(() => markedText({ type: 'text', text, citations }), [text, citations]);
  return (
    <KnownSources value={marked.sources}>
      <Document text={marked.text} />
    </KnownSources>
  );
}

/** Markdown, or the plain text if it is too much for it. */
export function Markdown({ text, citations }: MarkdownProps): ReactNode {
  return (
    <div className="markdown">
      <Boundary fallback={() => <Plain text={text} />}>
        <Parsed text={text} citations={citations} />
      </Boundary>
    </div>
  );
}
