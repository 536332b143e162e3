import { type ClipboardEvent, type KeyboardEvent, useRef } from 'react';
import { LIMITS } from '#shared/base/limits';
import { useApp } from '../../state/app';
import { useTranscript } from '../../state/transcript';
import { readDraft } from './read-draft';
import { upload } from './uploads';

interface PasteHandlers {
  onKeyDownCapture: (event: KeyboardEvent) => void;
  onKeyUp: () => void;
  onPaste: (event: ClipboardEvent<HTMLTextAreaElement>) => void;
}

/** Numbered from the second on, so that the person and Claude can tell them apart. */
function nameForPaste(): string {
  const sent = useTranscript
    .getState()
    .items.flatMap((item) => (item.kind === 'user' ? item.attachments : []));
  const taken = new Set([...sent, ...useApp.getState().chat.chips].map(({ name }) => name));
  let name = 'Pasted text.txt';
  for (let number = 2; taken.has(name); number++) name = `Pasted text ${number}.txt`;
  return name;
}

/** Pasted files are attached. So is a long text, which would bury the message and slow every key after it. */
export function usePaste(): PasteHandlers {
  // A paste event does not say which keys are held.
  const wantsPlainText = useRef(false);
  return {
    onKeyDownCapture: ({ code, shiftKey }) => void (wantsPlainText.current = shiftKey && code === 'KeyV'),
    onKeyUp: () => void (wantsPlainText.current = false),
    onPaste(event) {
      const { files, types } = event.clipboardData;
      // Office programs copy a picture of the text along with the text.
      if (files.length > 0 && !(types.includes('text/html') && types.includes('text/plain'))) {
        event.preventDefault();
        return void upload([...files]);
      }
      const text = event.clipboardData.getData('text/plain');
      if (text.length <= LIMITS.pastedChars || wantsPlainText.current) return;
      // After a prompt's command, the text is an argument.
      if (readDraft(event.currentTarget.value).command.kind === 'prompt') return;
      event.preventDefault();
      void upload([new File([text], nameForPaste())]);
    },
  };
}
