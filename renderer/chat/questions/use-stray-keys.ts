import { useLayoutEffect } from 'react';
import { setDraft, useDraft } from '../../state/draft';
import { isCovered, useUi } from '../../state/ui';
import { isCharacter, isTyping, noteTyping } from '../../ui/input/keys';
import { REACTION_MS } from '../../ui/input/use-armed';

const TEXT_FIELD = '[data-editor], textarea, input:not([type=checkbox], [type=radio])';

/** A text field outside the question has the keyboard, and keeps it. */
export function isTypingElsewhere(): boolean {
  const field = document.activeElement;
  return (
    field !== null && field.matches(TEXT_FIELD) && field.checkVisibility() && !field.closest('[aria-modal]')
  );
}

/** Goes on typing in the composer, which the question has hidden. Gives the caret's new place. */
function typeIntoDraft(event: KeyboardEvent, caret: number): number {
  const { text } = useDraft.getState();
  let before = text.slice(0, caret);
  if (isCharacter(event)) before += event.key;
  else if (event.key === 'Backspace') before = before.replace(/.$/su, '');
  setDraft(before + text.slice(caret));
  return before.length;
}

/**
 * Keys that were meant for something else never answer a dialog that has just opened. Someone who was
 * typing a message goes on typing it, until they pause or click.
 */
export function useStrayKeyGuard(restart: unknown): void {
  useLayoutEffect(() => {
    const openedAt = performance.now();
    const listening = new AbortController();
    const composer =
      document.activeElement instanceof HTMLTextAreaElement ? document.activeElement : undefined;
    let wasWriting = Boolean(composer?.value);
    let caret = composer?.selectionEnd ?? useDraft.getState().text.length;
    let stillTyping = isTyping();
    let navigated = false;
    const swallow = (event: Event): void => {
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    const tooSoon = (): boolean => !navigated && performance.now() - openedAt < REACTION_MS;

    const onKey = (event: KeyboardEvent): void => {
      if (isCovered(useUi.getState()) || isTypingElsewhere()) return;
      stillTyping = (stillTyping && isTyping()) || (wasWriting && tooSoon() && event.key !== 'Tab');
      if (stillTyping) {
        noteTyping(true);
        caret = typeIntoDraft(event, caret);
        return swallow(event);
      }
      const inField = event.target instanceof HTMLElement && event.target.matches(TEXT_FIELD);
      const answers = event.key === 'Enter' || event.key === 'Escape' || (event.key === ' ' && !inField);
      navigated ||= event.key === 'Tab' || (inField && isCharacter(event));
      if (answers && (event.repeat || tooSoon())) swallow(event);
    };

    const options = { capture: true, signal: listening.signal };
    window.addEventListener('keydown', onKey, options);
    window.addEventListener('pointerdown', () => (stillTyping = wasWriting = false), options);
    window.addEventListener('input', () => (navigated = true), options);
    return () => listening.abort();
  }, [restart]);
}
