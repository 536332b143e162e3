import { useShallow } from 'zustand/react/shallow';
import { isSeenIn, type Project } from '#shared/chat/projects';
import type { PromptSummary } from '#shared/servers/servers';
import { type MirroredState, useApp } from './app';
import { showScreen, useUi } from './ui';

/** The open chat's. */
export const projectHere = ({ projects, chat }: MirroredState): Project | undefined =>
  projects.find(({ id }) => id === chat.project);

export function promptsHere(state: MirroredState): PromptSummary[] {
  const project = projectHere(state);
  return state.servers.prompts.filter(({ server }) => isSeenIn(project, server));
}

export const usePromptsHere = (): PromptSummary[] => useApp(useShallow(promptsHere));

export function showProject(shownProject: string): void {
  useUi.setState({ shownProject });
  showScreen('project');
}
