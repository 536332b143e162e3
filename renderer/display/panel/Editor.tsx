import { type KeyboardEvent, type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { Button } from '../../ui/Button';
import { hasModifier } from '../../ui/input/keys';
import { type EditedFile, EditingSession, type EditingState } from './editing-session';

/** It saves on Ctrl+S and whenever it loses the focus, so that nothing typed is left behind. */
export default function Editor({
  chatId,
  name,
  version,
  text,
  startAt,
}: EditedFile & { startAt: number }): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const session = useRef<EditingSession>(undefined);
  const [{ isChanged, message }, setState] = useState<EditingState>({ isChanged: false });
  const begin = useEffectEvent(
    (element: HTMLElement) => new EditingSession(element, { chatId, name, version, text }, startAt, setState),
  );
  useEffect(() => {
    if (!host.current) return;
    const opened = (session.current = begin(host.current));
    const save = (): void => opened.save();
    window.addEventListener('beforeunload', save);
    return () => {
      window.removeEventListener('beforeunload', save);
      opened.close();
    };
  }, [chatId, name]);
  useEffect(() => session.current?.follow({ chatId, name, version, text }), [chatId, name, version, text]);

  const save = (): void => session.current?.save();
  const onKeyDown = (event: KeyboardEvent): void => {
    // The editor has a search of its own.
    if (event.defaultPrevented) event.stopPropagation();
    if (!hasModifier(event) || event.key.toLowerCase() !== 's') return;
    event.preventDefault();
    save();
  };
  return (
    <>
      <div ref={host} data-editor onBlur={save} onKeyDown={onKeyDown} className="min-h-0 flex-1" />
      <div className="text-muted flex min-h-10 shrink-0 items-center justify-between gap-3 border-t py-1 pr-2 pl-4 text-sm">
        <span role="status">{isChanged ? 'Not saved yet' : message}</span>
        <Button small disabled={!isChanged} onClick={save}>
          Save version
        </Button>
      </div>
    </>
  );
}
