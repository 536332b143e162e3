import { Download } from 'lucide-react';
import { memo, type ReactNode, startTransition, useEffect, useRef, useState } from 'react';
import { act } from '../../state/bridge';
import { IconButton } from '../../ui/Button';
import { CopyButton } from '../../ui/CopyButton';
import { Offscreen } from '../../ui/offscreen/Offscreen';
import { useNear } from '../../ui/offscreen/use-near';
import { highlight, type Token } from './highlight';
import { fileNameOf, languageOf } from './info';

const RUN_LINES = 25;
const MOST_COLOURED_CHARS = 100_000;
/** The pause before a code block that is still streaming is highlighted again. */
const REST_MS = 150;

const Line = memo(
  function Line({ text, tokens }: { text: string; tokens?: Token[] }): ReactNode {
    const coloured = tokens?.map((token, index) => (
      <span key={index} className="token" style={{ color: token.color }}>
        {token.text}
      </span>
    ));
    return (
      <span>
        {coloured ?? text}
        {'\n'}
      </span>
    );
  },
  (before, after) => before.text === after.text && before.tokens?.length === after.tokens?.length,
);

/** One pass at a time, always over the newest text. */
export function useHighlight(code: string, language: string): { code: string; lines: Token[][] } {
  const [done, setDone] = useState({ code: '', lines: [] as Token[][] });
  const busy = useRef(false);
  const [rests, setRests] = useState(0);
  useEffect(() => {
    if (busy.current || done.code === code || !language || code.length > MOST_COLOURED_CHARS) return;
    busy.current = true;
    void highlight(code, language).then((lines) => {
      startTransition(() => setDone({ code, lines }));
      setTimeout(() => {
        busy.current = false;
        setRests((count) => count + 1);
      }, REST_MS);
    });
  }, [code, language, done.code, rests]);
  return done;
}

interface RunProps {
  lines: string[];
  /** For each line, unless it has changed since it was coloured. */
  tokens: (Token[] | undefined)[];
  isLast: boolean;
}

/** Some lines of a block. Until they come near the screen, they are one plain text. */
const Run = memo(
  function Run({ lines, tokens, isLast }: RunProps): ReactNode {
    const place = useRef<HTMLDivElement>(null);
    const isNear = useNear(place);
    return (
      <div ref={place}>
        <Offscreen lines={lines.length} isNear={isLast}>
          {isNear && tokens.some(Boolean)
            ? lines.map((text, index) => <Line key={index} text={text} tokens={tokens[index]} />)
            : `${lines.join('\n')}\n`}
        </Offscreen>
      </div>
    );
  },
  (before, after) =>
    before.isLast === after.isLast &&
    before.lines.length === after.lines.length &&
    before.lines.every(
      (text, index) =>
        text === after.lines[index] && before.tokens[index]?.length === after.tokens[index]?.length,
    ),
);

/** With no language, it is not coloured. Prose `wraps`, and code scrolls. */
export function Source({
  code,
  language,
  wraps,
}: {
  code: string;
  language: string;
  wraps?: boolean;
}): ReactNode {
  const done = useHighlight(code, language);
  const colouredLines = done.code.split('\n');
  const lines = code.split('\n');
  const tokens = lines.map((text, at) => (colouredLines[at] === text ? done.lines[at] : undefined));
  const starts = Array.from({ length: Math.ceil(lines.length / RUN_LINES) }, (_, run) => run * RUN_LINES);
  return (
    <pre
      dir="ltr"
      tabIndex={0}
      className="overflow-x-auto px-3 pb-2.5 font-mono text-sm leading-normal -outline-offset-2"
    >
      <code className={wraps ? 'block whitespace-pre-wrap wrap-anywhere' : 'block w-max min-w-full'}>
        {starts.map((start) => (
          <Run
            key={start}
            lines={lines.slice(start, start + RUN_LINES)}
            tokens={tokens.slice(start, start + RUN_LINES)}
            isLast={start === starts.at(-1)}
          />
        ))}
      </code>
    </pre>
  );
}

export function saveCode(info: string, code: string, baseName?: string): void {
  act('file.save', { name: fileNameOf(info, baseName), content: `${code}\n` });
}

/** A reply may hold thousands, so each gets its colours and its buttons only when it comes near the screen. */
export function CodeBlock({ code, info }: { code: string; info: string }): ReactNode {
  const place = useRef<HTMLDivElement>(null);
  const isNear = useNear(place);
  return (
    <div ref={place} className="bg-side overflow-hidden rounded-lg border">
      <div className="text-muted flex h-7 items-center pt-1 pr-1 pl-3 text-xs select-none">
        <span className="flex-1 truncate">{info}</span>
        {isNear && (
          <>
            <IconButton label="Save code" icon={Download} onClick={() => saveCode(info, code)} />
            <CopyButton text={code} label="Copy code" />
          </>
        )}
      </div>
      <Source
        code={code}
        language={isNear ? languageOf(info) : ''}
        wraps={/^(md|markdown)$/.test(languageOf(info))}
      />
    </div>
  );
}
