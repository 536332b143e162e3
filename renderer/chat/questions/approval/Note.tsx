import type { ReactNode } from 'react';
import { directionOf } from '#shared/text/direction';
import { useSpeaker } from '../../../state/app';

/** Enter denies with the note, with or without Ctrl: no key ever allows over one. */
export function Note({
  text,
  onChange,
  onDeny,
}: {
  text: string;
  onChange: (text: string) => void;
  onDeny: () => void;
}): ReactNode {
  const speaker = useSpeaker();
  return (
    <input
      aria-label={`Note for ${speaker}`}
      placeholder="Add a note"
      title={`${speaker} gets it with your answer`}
      maxLength={20_000}
      dir={directionOf(text)}
      value={text}
      onChange={({ target }) => onChange(target.value)}
      onKeyDown={(event) => {
        if (event.key !== 'Enter' || text.trim() === '') return;
        event.stopPropagation();
        onDeny();
      }}
      className="focus:bg-sunken not-placeholder-shown:bg-sunken h-8 min-w-24 flex-1 basis-24 rounded-lg px-2 not-placeholder-shown:order-first not-placeholder-shown:basis-full"
    />
  );
}
