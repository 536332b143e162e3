import { ImageOff } from 'lucide-react';
import { Lexer } from 'marked';
import { lazy, memo, type ReactNode, Suspense, useMemo } from 'react';
import ReactMarkdown, { type Components, type Options } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { asStrings } from '#shared/json';
import { isOpenable, isWebAddress } from '#shared/urls';
import remarkMath from 'remark-math';
import { act } from '../state/bridge';
import { CodeBlock } from './CodeBlock';
import { withDoubleDollars } from './maths-notation';

const Maths = lazy(() => import('./Maths'));

function Formula({ source, display = false }: { source: string; display?: boolean }): ReactNode {
  return (
    <Suspense fallback={source}>
      <Maths source={source} display={display} />
    </Suspense>
  );
}

function Link({ href = '', children }: { href?: string; children?: ReactNode }): ReactNode {
  if (!isOpenable(href)) return <span>{children}</span>;
  return (
    <a
      href={href}
      title={href}
      draggable={false}
      onClick={(event) => {
        event.preventDefault();
        act('app.openLink', { url: href });
      }}
    >
      {children}
    </a>
  );
}

const COMPONENTS: Components = {
  a: Link,
  // Loading an image would tell its host whatever the address holds, so it opens in the browser, on a click.
  img: ({ src = '', alt }) => (
    <Link href={src}>
      <ImageOff className="text-muted mr-1 inline align-text-bottom" aria-hidden />
      {alt || 'Image'}
      {isWebAddress(src) && ` (image at ${new URL(src).host})`}
    </Link>
  ),
  input: ({ checked }) => (
    <input type="checkbox" checked={checked} disabled aria-label={checked ? 'Done' : 'To do'} />
  ),
  code: ({ className, children }) =>
    className?.includes('math-inline') && typeof children === 'string' ? (
      <Formula source={children} />
    ) : (
      <code>{children}</code>
    ),
  pre: ({ node }) => {
    const [code] = node?.children ?? [];
    if (code?.type !== 'element') return null;
    const text = code.children.map((child) => (child.type === 'text' ? child.value : '')).join('');
    const [className = ''] = asStrings(code.properties.className);
    if (className === 'language-math')
      return (
        <div>
          <Formula source={text} display />
        </div>
      );
    return <CodeBlock code={text.replace(/\n$/, '')} language={className.replace('language-', '')} />;
  },
};

const PLUGINS: Options['remarkPlugins'] = [remarkGfm, [remarkMath, { singleDollarTextMath: false }]];

const Block = memo(function Block({ source }: { source: string }): ReactNode {
  return (
    <ReactMarkdown remarkPlugins={PLUGINS} components={COMPONENTS}>
      {source.startsWith('    ') ? source : withDoubleDollars(source)}
    </ReactMarkdown>
  );
});

/** The top-level blocks, each with the link definitions that it may need. Footnotes need the text whole. */
function splitBlocks(text: string): string[] {
  if (/^\[\^[^\]\n]+\]:/m.test(text)) return [text];
  const tokens = new Lexer({ gfm: true }).blockTokens(text.replaceAll('\r\n', '\n'));
  const definitions = tokens.flatMap(({ type, raw }) => (type === 'def' ? [raw] : [])).join('\n');
  const blocks = tokens.filter(({ type }) => type !== 'def' && type !== 'space');
  return blocks.map(({ type, raw }) => (definitions && type !== 'code' ? `${definitions}\n\n${raw}` : raw));
}

/** Rendered block by block, so that a growing reply parses only its last one again. HTML shows as text. */
export function MarkdownBlocks({ text }: { text: string }): ReactNode {
  const blocks = useMemo(() => splitBlocks(text), [text]);
  return blocks.map((source, index) => <Block key={index} source={source} />);
}

// The parsers' first run is slow, and would otherwise fall in the first reply.
requestIdleCallback(() => {
  const sample = '## A\n\n**b** `c` [d](e)\n\n- f\n\n```g\nh\n```';
  for (const source of splitBlocks(sample))
    ReactMarkdown({ children: withDoubleDollars(source), remarkPlugins: PLUGINS });
});
