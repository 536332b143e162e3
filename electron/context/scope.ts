import { Problem } from '#shared/base/failure';
import type { Project } from '#shared/chat/projects';

/** The part of a chat's scope that bears on what the person can attach or pick. */
export interface ContextScope {
  project?: Project;
  folders: string[];
  sees: (server: string) => boolean;
}

export type ContextScopeOf = (chatId: string) => ContextScope;

export function refuseIfLeftOut({ project, sees }: ContextScope, server: string): void {
  if (!sees(server)) throw new Problem(`The project ${project?.name ?? ''} leaves out the server ${server}.`);
}
