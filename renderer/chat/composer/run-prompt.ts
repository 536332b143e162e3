import type { SkillSummary } from '#shared/chat/skills';
import type { ReturnedRun } from '#shared/chat/chat';
import { commandLine } from '#shared/message/commands';
import type { PromptSummary } from '#shared/servers/servers';
import { useApp } from '../../state/app';
import { act, request } from '../../state/bridge';
import { saveDraft, setDraft, takeDraft, useDraft } from '../../state/draft';
import { openOverlay, showFailure, showScreen, useUi } from '../../state/ui';
import { confirmLosses } from '../attachments/losses';
import { readDraft } from './read-draft';

/** What stays in the composer: the person's own words, but not the command, nor mentions that stand alone. */
function keptText(typed = ''): string {
  const { text } = useDraft.getState();
  const rest = typed && text.startsWith(typed) ? text.slice(typed.length).trimStart() : text;
  return readDraft(rest).start === rest.length ? '' : rest;
}

/** What a form was opened from, which goes once the prompt does: a command in the composer, or a returned run. */
interface Origin {
  typed?: string;
  returned?: ReturnedRun;
}

/** Runs a prompt from its form or the palette, with the draft's attachments. */
export function runPrompt(prompt: PromptSummary, values: Record<string, string>, origin: Origin = {}): void {
  const { server, name } = prompt;
  const chatId = useApp.getState().chat.id;
  const reopenForm = (more: Origin & { failure?: string }): boolean => {
    const { overlay, screen } = useUi.getState();
    const { chatId: open, switching } = useDraft.getState();
    const can = prompt.arguments.length > 0 && !overlay && screen === 'chat' && open === chatId && !switching;
    if (can) openOverlay({ kind: 'prompt', prompt, values, ...more });
    return can;
  };

  let sent = false;
  const send = async (acceptedLosses: string[]): Promise<void> => {
    sent = true;
    if (origin.returned) act('chat.discardRun', { id: origin.returned.id });
    const kept = keptText(origin.typed);
    saveDraft();
    takeDraft(kept);
    const run = { chatId, server, name, arguments: values, keptText: kept, acceptedLosses };
    const response = await request('chat.runPrompt', run);
    if (
      !response.ok &&
      !reopenForm({ typed: commandLine(prompt, values), failure: response.failure.message })
    )
      showFailure(response.failure);
  };
  // The form closes first, because the server may have a question of its own.
  showScreen('chat');
  confirmLosses((acceptedLosses) => void send(acceptedLosses));
  if (!useUi.getState().overlay) return;

  // The question about attachments has taken the form's place, so going back from it leads to the form.
  const stopWatching = useUi.subscribe(({ overlay }) => {
    if (overlay) return;
    stopWatching();
    queueMicrotask(() => sent || reopenForm(origin));
  });
}

export function pickPrompt(prompt: PromptSummary): void {
  if (prompt.arguments.length > 0) openOverlay({ kind: 'prompt', prompt });
  else runPrompt(prompt, {});
}

/** What was typed already becomes its arguments. */
export function pickSkill({ name }: SkillSummary): void {
  showScreen('chat');
  setDraft(`/${name} ${useDraft.getState().text}`);
}
