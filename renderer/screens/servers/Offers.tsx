import type { ReactNode } from 'react';
import { formatNumber } from '#shared/text/format';
import { useApp } from '../../state/app';
import { type Fetched, useRequest } from '../../state/requests';
import { Placeholder } from '../../ui/Status';

interface Row {
  name: string;
  description?: string;
  aside?: string;
}

function Rows({
  rows,
  tint,
  noun,
  fetched,
}: {
  rows: Row[];
  tint: string;
  noun: string;
  fetched?: Fetched<unknown>;
}): ReactNode {
  if (fetched?.failure) return <Placeholder>{fetched.failure.message}</Placeholder>;
  if (rows.length === 0)
    return (
      <Placeholder loading={fetched?.loading}>
        {fetched?.loading ? 'Loading…' : `This server offers no ${noun}.`}
      </Placeholder>
    );
  return (
    <ul tabIndex={0} aria-label={noun} className="max-h-72 divide-y overflow-y-auto text-sm">
      {rows.map(({ name, description, aside }, index) => (
        <li key={index} className="py-1.5 pr-1">
          <div className="flex gap-3">
            <span className={`min-w-0 flex-1 truncate font-medium ${tint}`}>{name}</span>
            <span className="text-muted max-w-1/2 truncate">{aside}</span>
          </div>
          <p className="text-muted line-clamp-2 wrap-anywhere">{description}</p>
        </li>
      ))}
    </ul>
  );
}

export function Resources({ server }: { server: string }): ReactNode {
  const fetched = useRequest(
    'resources.suggest',
    { query: '', server, files: false },
    useApp((state) => state.servers),
  );
  const { items = [], total = 0 } = fetched.value ?? {};
  const rows = items.flatMap(({ target }) =>
    target.kind === 'file' ? [] : [{ ...target, aside: target.uri }],
  );
  return (
    <>
      <Rows rows={rows} tint="text-resource" noun="resources" fetched={fetched} />
      {total > rows.length && (
        <Placeholder>{`Type @ in a chat to search all ${formatNumber(total)}.`}</Placeholder>
      )}
    </>
  );
}

export function Prompts({ server }: { server: string }): ReactNode {
  const prompts = useApp((state) => state.servers.prompts);
  const rows = prompts
    .filter((prompt) => prompt.server === server)
    .map((prompt) => ({ ...prompt, aside: prompt.arguments.map(({ name }) => name).join(', ') }));
  return <Rows rows={rows} tint="text-prompt" noun="prompts" />;
}
