import { Fragment, type ReactNode } from 'react';
import { useHighlight } from '../code/CodeBlock';
import { Revealed } from '../content/Revealed';

/** Text with nothing hidden in it, coloured where its language is known. */
export function Code({ text, language = '' }: { text: string; language?: string }): ReactNode {
  const { code, lines } = useHighlight(text, language);
  if (code !== text || lines.length === 0) return <Revealed text={text} />;
  return text.split('\n').map((line, index) => {
    const tokens = lines[index] ?? [];
    const coloured = tokens.map((token) => token.text).join('');
    // The highlighter drops a carriage return, so what is shown is checked against the text itself.
    const isFaithful = line.startsWith(coloured);
    return (
      <Fragment key={index}>
        {index > 0 && '\n'}
        {isFaithful &&
          tokens.map((token, at) => (
            <span key={at} className="token" style={{ color: token.color }}>
              <Revealed text={token.text} />
            </span>
          ))}
        <Revealed text={isFaithful ? line.slice(coloured.length) : line} />
      </Fragment>
    );
  });
}
