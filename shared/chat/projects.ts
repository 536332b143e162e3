import type { z } from 'zod';
import type { projectSetup } from '../schemas/projects';

export type ProjectSetup = z.infer<typeof projectSetup>;
export type Pin = ProjectSetup['pinned'][number];
export type Project = ProjectSetup & { id: string };

/** What a new chat in a project costs before its first word. */
export interface ProjectCost {
  window: number;
  tools: number;
  instructions: number;
  pinned: { name: string; tokens: number; problem?: string }[];
}

/** With no `tool`, asks about the whole server. */
export function isSeenIn(project: ProjectSetup | undefined, server: string, tool?: string): boolean {
  if (!project) return true;
  const isOff = project.toolsOff.some((off) => off.server === server && off.tool === tool);
  return (project.servers?.includes(server) ?? true) && !isOff;
}

/** The pins that every new chat gets whole. */
export const attachedPins = ({ pinned, searchesPins }: ProjectSetup): Pin[] =>
  pinned.filter(({ kind }) => kind !== 'file' || !searchesPins);

/** What Claude may search. */
export interface Searched {
  folders: string[];
  files: string[];
}

export const searchedIn = ({ folders, searched, pinned, searchesPins }: ProjectSetup): Searched => ({
  folders: folders.filter((folder) => searched?.includes(folder)),
  files: pinned.flatMap((pin) => (searchesPins && pin.kind === 'file' ? pin.path : [])),
});

export const hasDocuments = (project?: ProjectSetup): boolean =>
  project !== undefined && Object.values(searchedIn(project)).flat().length > 0;
