import { stringifyJson } from '#shared/json/exact-json';
import { LIMITS } from '#shared/base/limits';
import { isSeenIn, type Project } from '#shared/chat/projects';
import { DEFAULT_PROVIDER } from '#shared/model/providers';
import { BYTES_PER_TOKEN } from '#shared/text/text-tokens';
import type { Effort } from '#shared/settings/settings';
import type { WebChoice, WebTool } from '#shared/chat/web';
import type { Models } from '../model/models';
import type { ModelTraits } from '../model/traits';
import type { ChatOptions, ChatRow } from '../store/chats';
import type { Projects } from '../store/projects';
import type { Settings } from '../store/settings/settings';
import { matcherFor, OWN_TOOLS, splitRule } from '../tools/permission/rules';
import { whyOff } from '../tools/permission/web-rules';
import type { ToolScope } from '../tools/scope';

/** What a chat runs with, at this moment. */
export interface Scope extends ToolScope {
  model: ModelTraits;
  chosenEffort: Effort | 'default';
  /** Undefined leaves it to the model, as does a level that this model lacks. */
  effort?: Effort;
  /** The person's standing instructions, and then the project's. */
  instructions: string;
  /** Those whose files `@` offers. */
  folders: string[];
  /** The rule that denies every query of a table. */
  deniesQueries?: string;
  web: WebChoice;
  /** Those that Claude is given. */
  webTools: WebTool[];
}

export interface Defaults {
  settings: Settings;
  models: Models;
  projects: Projects;
}

/** In a smaller window, Trefoil's optional tools would take too much of it. */
const ROOMY_WINDOW = 32_000;

function modelOf(
  own: ChatOptions,
  project: Project | undefined,
  { settings, models }: Defaults,
): ModelTraits {
  // A chat never moves to another provider by itself, not even when its own is removed: its words may be meant for that one alone.
  if (own.model) return models.choose(own.provider ?? DEFAULT_PROVIDER, own.model);
  const ofProject = project?.model;
  if (ofProject) return models.choose(ofProject.provider, ofProject.id);
  const { provider, model } = settings.value;
  // The same goes for a name in the settings that is misspelt.
  if (provider && provider !== DEFAULT_PROVIDER) return models.choose(provider, model);
  return models.choose(models.providers.all[0]?.name ?? DEFAULT_PROVIDER, model);
}

function instructionsOf(standing: string, project?: Project): string {
  if (!project) return standing;
  const { name, folders, instructions, adopted = [] } = project;
  const heading = [
    `This chat is part of the project ${stringifyJson(name)}.`,
    folders.length > 0 && `Its folders on the user’s computer are ${stringifyJson(folders)}.`,
  ];
  const files = adopted.map(({ path, text }) => `From ${stringifyJson(path)}:\n${text}`);
  return [standing, heading.filter(Boolean).join(' '), instructions.trim(), ...files]
    .filter(Boolean)
    .join('\n\n');
}

/** The chat's own choice, then its project's, then the settings. Nothing else reads these defaults. */
export function resolveScope(
  { options: own, project: projectId }: Pick<ChatRow, 'options' | 'project'>,
  sources: Defaults,
): Scope {
  const { settings, projects } = sources;
  const defaults = settings.value;
  const project = projects.find(projectId);
  const model = modelOf(own, project, sources);
  const sees: Scope['sees'] = (server, tool) => isSeenIn(project, server, tool);
  const share = (fraction: number): number => Math.floor(fraction * model.window);
  const chosenEffort = own.effort ?? defaults.effort;
  const webIsOn = own.webSearch ?? defaults.webSearch;
  const allowed = model.webTools.filter((tool) => !whyOff(tool, defaults.permissions));
  const denying = (server: string, tool: string): string | undefined =>
    defaults.permissions.deny.find((rule) => !splitRule(rule).condition && matcherFor(rule, server)?.(tool));
  return {
    model,
    web: {
      on: webIsOn,
      isUsable: allowed.length > 0,
      limits: model.webTools.flatMap((tool) => whyOff(tool, defaults.permissions) ?? []),
    },
    deniesQueries: denying(OWN_TOOLS, 'trefoil_query'),
    webTools: webIsOn ? allowed : [],
    chosenEffort,
    effort: model.efforts.find((level) => level === chosenEffort),
    project,
    instructions: instructionsOf(defaults.instructions, project).toWellFormed(),
    folders: project?.folders.length ? project.folders : defaults.folders,
    mode: own.mode ?? project?.mode ?? defaults.permissions.defaultMode,
    takesTools: model.takesTools,
    uses: (feature) =>
      own.features?.[feature] ??
      (defaults.builtInTools === 'auto' ? model.window >= ROOMY_WINDOW : defaults.builtInTools === 'always'),
    definitionTokens: Math.min(LIMITS.onDemandTokens, share(1 / 4)),
    outputTokens: Math.min(
      settings.outputTokens ?? Math.min(LIMITS.outputTokens, share(1 / 4)),
      share(1 / 2),
    ),
    outputCharsCeiling: Math.min(LIMITS.resultCharsCeiling, share(BYTES_PER_TOKEN / 2)),
    sees,
    deniesReads: (server) => denying(server, 'resources/read') !== undefined,
    isSkillOn: (key) =>
      ![defaults.skillsOff, project?.skillsOff, own.skillsOff].some((off) => off?.includes(key)),
    isOn: (server, tool) =>
      sees(server, tool) &&
      !own.switchedOff?.some((off) => off.server === server && (off.tool === undefined || off.tool === tool)),
  };
}
