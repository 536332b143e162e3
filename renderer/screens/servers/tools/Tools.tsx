import { type ReactNode, useState } from 'react';
import { countTokens } from '#shared/text/format';
import type { ToolSummary } from '#shared/servers/servers';
import { useApp } from '../../../state/app';
import { useRequest } from '../../../state/requests';
import { changeRun, runKey, useToolRuns } from '../../../state/tool-runs';
import { Contained } from '../../../ui/Boundary';
import { classes } from '../../../ui/classes';
import { Chevron } from '../../../ui/Fold';
import { Callout, Placeholder } from '../../../ui/Status';
import { ToolPanel } from './ToolPanel';

/** A list that is longer than this gets a filter. */
const FEW = 8;
const MOST_SHOWN = 200;

function ToolRow({ tool }: { tool: ToolSummary }): ReactNode {
  const { server, name, title, description, whyNotOffered, tokens } = tool;
  const key = runKey(server, name);
  const open = useToolRuns((runs) => runs[key]?.open ?? false);
  return (
    <li className="py-2">
      <button
        type="button"
        aria-expanded={open}
        onClick={() => changeRun(key, { open: !open })}
        className="flex w-full items-center gap-1.5 rounded text-left"
      >
        <Chevron open={open} />
        <bdi className="text-tool truncate font-medium">{title || name}</bdi>
        <span className="text-muted min-w-0 flex-1 truncate font-mono text-xs">{title && name}</span>
        <span className="text-muted shrink-0 text-xs">
          {whyNotOffered ? 'Not offered to the model' : countTokens(tokens)}
        </span>
      </button>
      <div className="pl-5">
        {whyNotOffered && <p className="wrap-anywhere">{whyNotOffered}</p>}
        <p
          className={classes(
            'text-muted wrap-anywhere',
            open ? 'max-h-48 overflow-y-auto whitespace-pre-line' : 'line-clamp-1',
          )}
        >
          {description}
        </p>
        {open && (
          <Contained what="This tool" className="pt-2">
            <ToolPanel key={JSON.stringify(tool.inputSchema)} tool={tool} />
          </Contained>
        )}
      </div>
    </li>
  );
}

export default function Tools({ server }: { server: string }): ReactNode {
  const [query, setQuery] = useState('');
  const { value, failure } = useRequest(
    'servers.tools',
    {},
    useApp((state) => state.servers),
  );
  if (failure) return <Callout tone="error">{failure.message}</Callout>;
  if (!value) return <Placeholder loading>Loading…</Placeholder>;
  const all = value.filter((tool) => tool.server === server);
  if (all.length === 0) return <Placeholder>This server offers no tools.</Placeholder>;
  const found = all.filter(({ name, title, description }) =>
    [name, title, description].join(' ').toLowerCase().includes(query.trim().toLowerCase()),
  );
  return (
    <div className="text-sm">
      {(all.length > FEW || query) && (
        <input
          aria-label="Filter the tools"
          placeholder="Filter the tools"
          value={query}
          onChange={({ target }) => setQuery(target.value)}
          className="control py-1"
        />
      )}
      <ul aria-label="tools" className="divide-y">
        {found.slice(0, MOST_SHOWN).map((tool) => (
          <ToolRow key={tool.name} tool={tool} />
        ))}
      </ul>
      {found.length === 0 && <Placeholder>No tool matches.</Placeholder>}
      {found.length > MOST_SHOWN && (
        <Placeholder>These are the first {MOST_SHOWN}. Filter to find the rest.</Placeholder>
      )}
    </div>
  );
}
