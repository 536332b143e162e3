import { useApp } from '../../../state/app';
import { act, request } from '../../../state/bridge';
import { saveDraft, setDraft, useDraft } from '../../../state/draft';
import { showFailure, showScreen } from '../../../state/ui';

export function attachLog(server: string): void {
  act('servers.attachLog', { chatId: useApp.getState().chat.id, server });
  showScreen('chat');
}

/** Drafts the question in a new chat. Nothing is sent until the person sends it. */
export async function askClaude(server: string): Promise<void> {
  saveDraft();
  const response = await request('chats.new', { projectId: useApp.getState().chat.project });
  if (!response.ok) {
    showFailure(response.failure);
    return;
  }
  const question = `My MCP server ${server} does not run. What does its log say is wrong, and how do I fix it?`;
  const chatId = response.value;
  const draft = (): void => {
    if (useDraft.getState().chatId !== chatId) return;
    stop();
    const { text } = useDraft.getState();
    if (!text.includes(question)) setDraft([text, question].filter(Boolean).join('\n\n'));
    act('servers.attachLog', { chatId, server });
    showScreen('chat');
  };
  const stop = useDraft.subscribe(draft);
  draft();
}
