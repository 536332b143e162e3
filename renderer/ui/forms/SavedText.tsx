import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import type { Response } from '#shared/contract';
import { classes } from '../classes';
import { Labelled } from './Labelled';

const SAVE_AFTER_MS = 400;

interface SavedTextProps {
  label: string;
  description?: string;
  placeholder?: string;
  saved: string;
  isLong?: boolean;
  /** For a row of a list: it grows with its text, and only a screen reader gets its label. */
  isBare?: boolean;
  save: (text: string) => Promise<Response<unknown>>;
}

/** A text that saves itself: after a pause in the typing, and on any way of leaving it, quitting included. */
export function SavedText({
  label,
  description,
  placeholder,
  saved,
  isLong,
  isBare,
  save,
}: SavedTextProps): ReactNode {
  /** Undefined while the field shows what is saved, so that a change made elsewhere shows too. */
  const [typed, setTyped] = useState<string>();
  const [error, setError] = useState<string>();
  const flush = useEffectEvent((): void => {
    if (typed === undefined || typed.trim() === saved) return;
    void save(typed).then((response) => setError(response.ok ? undefined : response.failure.message));
  });
  useEffect(() => {
    const timer = setTimeout(() => flush(), SAVE_AFTER_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  useEffect(() => {
    const onLeave = (): void => flush();
    window.addEventListener('beforeunload', onLeave);
    return () => {
      window.removeEventListener('beforeunload', onLeave);
      onLeave();
    };
  }, []);

  const Control = isLong || isBare ? 'textarea' : 'input';
  return (
    <Labelled label={label} hidesLabel={isBare} description={description} error={error}>
      {(control) => (
        <Control
          {...control}
          dir="auto"
          value={typed ?? saved}
          placeholder={placeholder}
          onChange={({ target }) => setTyped(target.value)}
          onBlur={() => typed?.trim() === saved && setTyped(undefined)}
          className={classes(
            'control',
            Control === 'textarea' && 'field-sizing-content max-h-72 resize-none',
            isLong && 'min-h-20',
          )}
        />
      )}
    </Labelled>
  );
}
