import type { ReactNode } from 'react';
import { useApp } from '../../state/app';
import { projectHere, showProject } from '../../state/projects';
import { Directed } from '../../ui/Directed';

/** The open chat's project, before its title. */
export function ProjectCrumb(): ReactNode {
  const project = useApp(projectHere);
  if (!project) return null;
  return (
    <button
      type="button"
      title="Open the project"
      onClick={() => showProject(project.id)}
      className="text-muted hover:text-ink flex max-w-1/3 shrink-0 gap-2 rounded font-semibold"
    >
      <Directed text={project.name} className="truncate" />
      <span aria-hidden>/</span>
    </button>
  );
}
