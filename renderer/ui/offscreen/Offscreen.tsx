import type { ReactNode } from 'react';

const LINE_PX = 24;
const LINE_CHARS = 90;

/** A guess at how many lines a text wraps to. */
export const linesOf = (text: string): number => Math.ceil(text.length / LINE_CHARS);

/** Part of something long. The browser lays it out only when it comes near the screen, unless it `isNear`. */
export function Offscreen({
  as: Tag = 'div',
  lines,
  isNear,
  className,
  children,
}: {
  as?: 'div' | 'span';
  /** A guess at its height, until it has been seen. */
  lines: number;
  isNear: boolean;
  className?: string;
  children: ReactNode;
}): ReactNode {
  const style = {
    contentVisibility: isNear ? undefined : 'auto',
    containIntrinsicBlockSize: `auto ${lines * LINE_PX}px`,
  } as const;
  return (
    <Tag style={style} className={className}>
      {children}
    </Tag>
  );
}
