// Everything that draws nothing, reorders text or passes for a space, apart from space, tab and line feed.
const INVISIBLE = /((?![ \t\n])[\p{Cc}\p{Cf}\p{Cs}\p{Z}\p{Default_Ignorable_Code_Point}\u2800])/u;

export interface Run {
  text: string;
  /** True when `text` is an invisible character's code point, shown in its place. */
  invisible: boolean;
}

/** Splits text so that each invisible character can be shown by its code point. */
export function revealInvisible(text: string): Run[] {
  const runs: Run[] = [];
  text.split(INVISIBLE).forEach((piece, index) => {
    if (piece === '') return;
    const last = runs.at(-1);
    const name = `U+${(piece.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`;
    if (index % 2 === 0) runs.push({ text: piece, invisible: false });
    else if (last?.invisible) last.text += ` ${name}`;
    else runs.push({ text: name, invisible: true });
  });
  return runs;
}
