import { z } from 'zod';
import type { SkillEntry } from '#shared/chat/skills';
import { asObject, asString, isObject, type JsonObject } from '#shared/json/json';
import type { PromptSummary, ResourceSummary, ToolLabels } from '#shared/servers/servers';

export interface ToolDefinition {
  name: string;
  title?: string;
  description?: string;
  /** As the server gave it, which may be no schema at all. */
  inputSchema: unknown;
  outputSchema?: JsonObject;
  labels: ToolLabels;
  meta: JsonObject;
  /** Set when a server from before 2026-07-28 runs this tool only as a task. */
  needsTask?: true;
}

export interface Lists {
  tools: ToolDefinition[];
  prompts: PromptSummary[];
  resources: ResourceSummary[];
  templates: ResourceSummary[];
  skills: SkillEntry[];
}
export type ListName = keyof Lists;

/** What a server offers. Each list is replaced whole, so its identity tells whether it has changed. */
export interface Catalog extends Lists {
  instructions?: string;
  notes: Partial<Record<ListName, string[]>>;
}

export const emptyCatalog = (): Catalog => ({
  tools: [],
  prompts: [],
  resources: [],
  templates: [],
  skills: [],
  notes: {},
});

// An item is skipped only if it has no name. Any other invalid field is left out, and the item is kept.
const name = z.string().min(1);
const text = z.string().optional().catch(undefined);
const flag = z.boolean().optional().catch(undefined);

const tool = z.object({
  name,
  title: text,
  description: text,
  inputSchema: z.unknown().optional(),
  outputSchema: z.unknown().optional(),
  annotations: z
    .object({ title: text, readOnlyHint: flag, destructiveHint: flag, openWorldHint: flag })
    .catch({}),
  _meta: z.unknown().optional(),
  execution: z.unknown().optional(),
});

const promptArgument = z.object({ name, title: text, description: text, required: z.boolean().catch(false) });
const prompt = z.object({ name, title: text, description: text, arguments: z.array(z.unknown()).catch([]) });
const resource = z.object({
  uri: text,
  uriTemplate: text,
  name: text,
  title: text,
  description: text,
  mimeType: text,
  size: z.number().optional().catch(undefined),
  _meta: z.unknown().optional(),
});

/** A tool that declares no visibility is for both the model and its server's views. */
export function isVisibleTo(caller: 'model' | 'app', { meta }: ToolDefinition): boolean {
  const { visibility } = asObject(meta.ui);
  return !Array.isArray(visibility) || visibility.includes(caller);
}

/** The resource that holds a tool's interactive view, if it has one. */
export function viewOf({ meta }: ToolDefinition): string | undefined {
  return asString(asObject(meta.ui).resourceUri ?? meta['ui/resourceUri']);
}

export function readTool(raw: unknown): ToolDefinition | undefined {
  const { data } = tool.safeParse(raw);
  if (!data) return undefined;
  const { annotations, _meta, outputSchema, execution, ...rest } = data;
  return {
    ...rest,
    title: rest.title ?? annotations.title,
    inputSchema: rest.inputSchema,
    outputSchema: isObject(outputSchema) ? outputSchema : undefined,
    labels: {
      readOnly: annotations.readOnlyHint,
      destructive: annotations.destructiveHint,
      openWorld: annotations.openWorldHint,
    },
    meta: asObject(_meta),
    ...(asObject(execution).taskSupport === 'required' && { needsTask: true }),
  };
}

export function readPrompt(raw: unknown, server: string): PromptSummary | undefined {
  const { data } = prompt.safeParse(raw);
  return (
    data && {
      ...data,
      server,
      arguments: data.arguments.flatMap((one) => promptArgument.safeParse(one).data ?? []),
    }
  );
}

export function readResource(
  raw: unknown,
  server: string,
  kind: ResourceSummary['kind'],
): ResourceSummary | undefined {
  const { data } = resource.safeParse(raw);
  const uri = kind === 'template' ? data?.uriTemplate : data?.uri;
  if (!data || !uri) return undefined;
  return {
    kind,
    server,
    uri,
    name: data.title || data.name || uri,
    otherName: (data.title && data.title !== data.name && data.name) || undefined,
    description: data.description,
    mimeType: data.mimeType,
    size: data.size,
    csp: asObject(asObject(data._meta).ui).csp,
    displayModes: asObject(asObject(data._meta).ui).availableDisplayModes,
  };
}
