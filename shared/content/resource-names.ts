import type { FileSummary, ResourceSummary } from '../servers/servers';

export const otherNameOf = (target: ResourceSummary | FileSummary): string | undefined =>
  target.kind === 'file' ? undefined : target.otherName;

/** Servers give each resource of a template that template's title. Such resources go by their names instead. */
export function toldApart(resources: ResourceSummary[]): ResourceSummary[] {
  const byName = Map.groupBy(resources, ({ name }) => name);
  return resources.map((resource) => {
    const { name, otherName } = resource;
    const isShared = (byName.get(name)?.length ?? 0) > 1;
    return isShared && otherName ? { ...resource, name: otherName, otherName: name } : resource;
  });
}
