import type { Project, ProjectSetup } from '#shared/chat/projects';
import { act } from '../../state/bridge';

export const change = ({ id }: Project, to: Partial<ProjectSetup>): void =>
  act('projects.change', { projectId: id, change: to });
