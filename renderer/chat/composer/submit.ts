import {
  type BuiltInCommand,
  hasUnclosedQuote,
  missingArguments,
  parseArguments,
} from '#shared/message/commands';
import { isBlank } from '#shared/text/format';
import { useApp } from '../../state/app';
import { act } from '../../state/bridge';
import { runCommand } from '../../state/commands';
import { setDraft, takeDraft, useDraft } from '../../state/draft';
import { openOverlay, showFailure } from '../../state/ui';
import { confirmLosses } from '../attachments/losses';
import { readDraft } from './read-draft';

/** `before` names attachments, which stay in the composer. */
function runBuiltIn(name: BuiltInCommand, rest: string, before: string): void {
  const { chat, providers } = useApp.getState();
  const wanted = rest.trim().toLowerCase();
  const isCurrent = ({ provider }: { provider: string }): number => Number(provider === chat.model.provider);
  const offered = (name === 'model' && wanted ? providers : [])
    .flatMap(({ name: provider, list }) => list.models.map((one) => ({ ...one, provider })))
    .sort((a, b) => isCurrent(b) - isCurrent(a));
  const model =
    offered.find(({ id }) => id === wanted) ??
    offered.find((one) => `${one.id} ${one.name}`.toLowerCase().includes(wanted));
  // Words after a command that takes none stay in the composer.
  setDraft(before + (model || name === 'compact' ? '' : rest));
  if (name === 'compact') act('chat.compact', { chatId: chat.id, instructions: rest });
  else if (model) act('chat.setModel', { chatId: chat.id, provider: model.provider, model: model.id });
  else runCommand(name);
}

/** What Enter does with the draft. Main gives the text back if it cannot be sent. */
export function submitDraft(): void {
  const { chat } = useApp.getState();
  const { text, switching } = useDraft.getState();
  if (switching || (isBlank(text) && chat.chips.every(({ mentioned }) => mentioned))) return;
  showFailure(undefined);
  const { command, start } = readDraft(text);
  if (command.kind === 'built-in')
    return runBuiltIn(command.name, command.rest, text.slice(0, start).trimStart());
  if (command.kind === 'prompt') {
    const { prompt, rest } = command;
    const values = parseArguments(rest, prompt.arguments);
    if (missingArguments(prompt.arguments, values).length > 0 || hasUnclosedQuote(rest, prompt.arguments))
      return openOverlay({ kind: 'prompt', prompt, values, typed: text });
  }
  confirmLosses((acceptedLosses) => act('chat.send', { chatId: chat.id, text: takeDraft(), acceptedLosses }));
}
