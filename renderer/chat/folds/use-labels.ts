import { createContext, useMemo } from 'react';
import { stringifyJson } from '#shared/json/exact-json';
import type { Call } from '#shared/chat/calls';
import type { ToolLabels } from '#shared/servers/servers';
import { useApp } from '../../state/app';
import { useRequest } from '../../state/requests';

type LabelsOf = (call: Call) => ToolLabels | undefined;

export const KnownLabels = createContext<LabelsOf>(() => undefined);

/** The labels of the connected servers' tools. Main is asked only once they are `needed`. */
export function useLabels(needed: boolean): LabelsOf {
  const revision = useApp(({ servers }) =>
    servers.servers.map(({ name, counts }) => `${name} ${counts.tools}`).join(),
  );
  const { value: tools } = useRequest('servers.tools', needed ? {} : undefined, revision);
  return useMemo(() => {
    const known = new Map(tools?.map(({ server, name, labels }) => [stringifyJson([server, name]), labels]));
    return ({ server, tool }) => known.get(stringifyJson([server, tool]));
  }, [tools]);
}
