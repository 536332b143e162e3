import { Plus } from 'lucide-react';
import { type KeyboardEvent, memo, type ReactNode, useEffect, useRef, useState } from 'react';
import { isBlank } from '#shared/text/format';
import { ModelPicker } from '../../screens/providers/ModelPicker';
import { useSpeaker, useApp } from '../../state/app';
import { act } from '../../state/bridge';
import { setDraft, useDraft } from '../../state/draft';
import { openOverlay, useUi } from '../../state/ui';
import { Button } from '../../ui/Button';
import { fieldDirection } from '../../ui/Directed';
import { noteTyping } from '../../ui/input/keys';
import { OptionList, useCursor } from '../../ui/OptionList';
import { Placeholder } from '../../ui/Status';
import { useSettledEnter } from '../../ui/input/use-enter';
import { DraftChips } from '../attachments/DraftChips';
import { CostNote } from '../context/CostNote';
import { ModePicker } from '../modes/ModePicker';
import { WebNote } from '../web/WebNote';
import { Allowances } from './Allowances';
import { ArgumentHint } from './ArgumentHint';
import { ReturnedRuns } from './ReturnedRuns';
import { SendOrStop } from './SendOrStop';
import { ToolsMenu } from './ToolsMenu';
import { submitDraft } from './submit';
import { usePaste } from './use-paste';
import { type Replace, useSuggestions } from './use-suggestions';

function send(): void {
  noteTyping(false);
  submitDraft();
}

function NoToolsNote(): ReactNode {
  const { speaker, takesTools } = useApp((state) => state.chat.model);
  const hasTools = useApp(({ servers }) => servers.servers.some(({ counts }) => counts.tools > 0));
  if (takesTools || !hasTools) return null;
  return (
    <p className="text-muted px-4 pb-1 text-sm">
      {speaker} cannot use tools, so this chat goes without them.
    </p>
  );
}

/** Its menus are costly to render, and a key changes none of them. */
const Toolbar = memo(function Toolbar({ hasText }: { hasText: boolean }): ReactNode {
  const hasChips = useApp((state) => state.chat.chips.length > 0);
  return (
    <div data-toolbar className="flex flex-wrap items-center gap-1 px-3 pt-1 pb-3 @max-xl:gap-0">
      <Button small icon={Plus} onClick={() => openOverlay({ kind: 'attach' })}>
        <span className="@max-xl:sr-only">Attach</span>
      </Button>
      <ToolsMenu />
      <ModePicker />
      <div className="ml-auto flex min-w-0 items-center gap-1">
        <ModelPicker />
        <SendOrStop canSend={hasText || hasChips} onSend={send} />
      </div>
    </div>
  );
});

export function Composer({ hidden }: { hidden: boolean }): ReactNode {
  const { text, chatId, switching } = useDraft();
  const focusRequests = useUi((state) => state.focusRequests);
  const speaker = useSpeaker();
  const input = useRef<HTMLTextAreaElement>(null);
  const pasting = usePaste();
  const [caret, setCaret] = useState(0);
  const [focused, setFocused] = useState(false);
  const [dismissedAt, setDismissedAt] = useState<number>();

  useEffect(() => {
    if (!hidden && !useUi.getState().menu && !document.activeElement?.matches('[role=log] textarea'))
      input.current?.focus();
  }, [hidden, chatId, focusRequests]);

  const replace: Replace = (start, end, inserted) => {
    input.current?.focus();
    input.current?.setSelectionRange(start, end);
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- no other way to edit a text box can be undone
    document.execCommand('insertText', false, inserted);
  };
  const offered = useSuggestions(text, Math.min(caret, text.length), replace, send);
  if (dismissedAt !== undefined && offered?.start !== dismissedAt) setDismissedAt(undefined);
  const suggesting = focused && dismissedAt === undefined ? offered : undefined;
  const options = suggesting?.options ?? [];
  const cursor = useCursor(options.length, suggesting?.word, suggesting?.preferred);
  const enter = useSettledEnter(suggesting?.loading ?? false, () =>
    (options[cursor.index]?.choose ?? send)(),
  );

  const onKeyDown = (event: KeyboardEvent): void => {
    if (cursor.onArrow(event)) return;
    if (event.key === 'Escape' && suggesting) setDismissedAt(suggesting.start);
    else if (event.key === 'Escape') act('chat.stop', { chatId });
    else if (event.key === 'Enter' && !event.shiftKey) enter();
    else if (event.key === 'Tab' && !event.shiftKey && options.length > 0)
      options[Math.max(0, cursor.index)]?.choose();
    else return;
    event.preventDefault();
  };

  return (
    <div hidden={hidden} className="column pb-4">
      <div className="bg-raised @container relative rounded-2xl border shadow-[0_2px_12px_rgb(0_0_0/0.04)] has-[textarea:focus]:border-muted/50">
        {suggesting && (options.length > 0 || suggesting.preferred >= 0) && (
          <div
            aria-busy={suggesting.loading}
            onMouseDown={(event) => event.preventDefault()}
            className="floating absolute inset-x-0 bottom-full z-10 mb-2 max-h-[min(20rem,45vh)] overflow-y-auto p-1"
          >
            <OptionList label="Suggestions" options={options} cursor={cursor} />
            {options.length === 0 && (
              <Placeholder loading={suggesting.loading}>
                {suggesting.loading ? 'Looking…' : 'There are no resources or files yet.'}
              </Placeholder>
            )}
            {suggesting.notes.map((note) => (
              <Placeholder key={note}>{note}</Placeholder>
            ))}
          </div>
        )}
        <ReturnedRuns />
        <DraftChips />
        <textarea
          ref={input}
          aria-label="Message"
          placeholder={`Ask ${speaker}. @ attaches, / picks a prompt or skill`}
          dir={fieldDirection(text)}
          value={text}
          readOnly={switching}
          onChange={({ target }) => {
            noteTyping(true);
            setDraft(target.value);
            setCaret(target.selectionStart);
          }}
          onSelect={({ currentTarget }) => setCaret(currentTarget.selectionStart)}
          onFocus={() => setFocused(true)}
          onBlur={() => setFocused(false)}
          onKeyDown={onKeyDown}
          {...pasting}
          className="text-read block field-sizing-content max-h-[35vh] min-h-12 w-full resize-none px-4 pt-3 pb-1.5 wrap-anywhere outline-none"
          {...cursor.inputProps}
        />
        <ArgumentHint text={text} />
        <NoToolsNote />
        <WebNote />
        <Allowances />
        <CostNote />
        <Toolbar hasText={!isBlank(text)} />
      </div>
    </div>
  );
}
