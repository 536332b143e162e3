import { Fragment, memo, type ReactNode } from 'react';
import { directionOf } from '#shared/text/direction';

const SAMPLED_CHARS = 5_000;
const LETTER = /\p{L}/u;

const GROUP = String.raw`\(?\p{Nd}{1,8}\)?`;
/** A Latin name with signs at an end, as C++ and .NET are, a path, a negative number, or a number in groups, as a phone's is. */
const LEFT_TO_RIGHT = new RegExp(
  String.raw`(?<![\w.+#-])((?:[A-Za-z]:\\|~?/(?=[A-Za-z.]))[!-~]{0,200}[\w/\\]|(?<!\p{L})[-−]\p{Nd}(?:[\p{Nd}.,]{0,20}\p{Nd})?|[A-Za-z]\w{0,30}(?:\+\+?|#)(?!\w)|(?:\.|--?)[A-Za-z][\w-]{0,30}|(?:\+|(?=[0٠۰(]))${GROUP}(?:[ -]${GROUP}){1,7}|\+\p{Nd}{1,15}|${GROUP}(?:[ -]${GROUP}){2,7})`,
  'u',
);

/** In right-to-left text, a browser would move such signs to the other end, and reverse such groups. */
export function inWrittenOrder(text: string, shown: (plain: string) => ReactNode = String): ReactNode {
  const pieces = text.split(LEFT_TO_RIGHT);
  if (pieces.length === 1) return shown(text);
  return pieces.map((piece, index) =>
    index % 2 === 0 ? (
      <Fragment key={index}>{shown(piece)}</Fragment>
    ) : (
      <span key={index} className="left-to-right">
        {piece}
      </span>
    ),
  );
}

/** A name or a sentence that someone else wrote, in its own direction. */
export function Directed({ text, className }: { text: string; className?: string }): ReactNode {
  return (
    <span dir={directionOf(text)} className={className}>
      {text}
    </span>
  );
}

/** Neighbouring lines that read the same way. A line without letters goes with the one before it. */
function passagesOf(text: string): { text: string; dir: 'ltr' | 'rtl' }[] {
  const passages: ReturnType<typeof passagesOf> = [];
  for (const line of text.split(/(?<=\n)/)) {
    const last = passages.at(-1);
    const dir = last && !LETTER.test(line) ? last.dir : directionOf(line);
    if (last?.dir === dir) last.text += line;
    else passages.push({ text: line, dir });
  }
  return passages;
}

/** Plain text in which each paragraph has its own direction. */
export const Paragraphs = memo(function Paragraphs({ text }: { text: string }): ReactNode {
  return passagesOf(text).map((passage, index) => (
    <span key={index} dir={passage.dir} className="block">
      {passage.dir === 'rtl' ? inWrittenOrder(passage.text) : passage.text}
    </span>
  ));
});

/** A text field has one direction. Where its paragraphs differ, `auto` lets each go by its first letter. */
export function fieldDirection(text: string): 'ltr' | 'rtl' | 'auto' {
  const [first, second] = passagesOf(text.slice(0, SAMPLED_CHARS).trim());
  return second ? 'auto' : (first?.dir ?? 'ltr');
}
