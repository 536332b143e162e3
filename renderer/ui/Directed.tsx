import { memo, type ReactNode } from 'react';
import { directionOf } from '#shared/text/direction';

const SAMPLED_CHARS = 5_000;
const LETTER = /\p{L}/u;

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
      {passage.text}
    </span>
  ));
});

/** A text field has one direction. Where its paragraphs differ, `auto` lets each go by its first letter. */
export function fieldDirection(text: string): 'ltr' | 'rtl' | 'auto' {
  const [first, second] = passagesOf(text.slice(0, SAMPLED_CHARS).trim());
  return second ? 'auto' : (first?.dir ?? 'ltr');
}
