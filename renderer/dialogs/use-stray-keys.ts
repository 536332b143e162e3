import { useLayoutEffect } from 'react';
import { setDraft, useDraft } from '../state/draft';
import { useUi } from '../state/ui';
import { isCharacter, isTyping, noteTyping } from '../ui/keys';

/** Too soon for a press to be a reaction to the dialog. */
const REACTION_MS = 400;

/**
 * Keys that were meant for something else never answer a dialog that has just opened. Someone who was
 * typing a message goes on typing it, until they pause or click.
 */
export function useStrayKeyGuard(): void {
  useLayoutEffect(() => {
    const openedAt = performance.now();
    const listening = new AbortController();
    let stillTyping = isTyping();
    let navigated = false;
    const swallow = (event: Event): void => {
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    const tooSoon = (): boolean => !navigated && performance.now() - openedAt < REACTION_MS;

    const onKey = (event: KeyboardEvent): void => {
      if (useUi.getState().overlay) return;
      stillTyping &&= isTyping();
      const inField =
        event.target instanceof HTMLElement && event.target.matches('textarea, input:not([type=checkbox])');
      const answers = event.key === 'Enter' || event.key === 'Escape' || (event.key === ' ' && !inField);
      if (stillTyping) {
        noteTyping(true);
        const { text } = useDraft.getState();
        if (isCharacter(event)) setDraft(text + event.key);
        else if (event.key === 'Backspace') setDraft(text.replace(/.$/su, ''));
        return swallow(event);
      }
      navigated ||= event.key === 'Tab' || (inField && isCharacter(event));
      if (answers && (event.repeat || (tooSoon() && event.key !== 'Escape'))) swallow(event);
    };
    const options = { capture: true, signal: listening.signal };
    window.addEventListener('keydown', onKey, options);
    window.addEventListener('pointerdown', () => (stillTyping = false), options);
    window.addEventListener('input', () => (navigated = true), options);
    // The second half of a double click on the dialog before this one.
    window.addEventListener('click', (event) => event.detail > 1 && tooSoon() && swallow(event), options);
    return () => listening.abort();
  }, []);
}
