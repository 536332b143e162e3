import { type ReactNode, useState } from 'react';
import { count } from '#shared/text/format';
import { isSeenIn, type Project } from '#shared/chat/projects';
import type { ToolSummary } from '#shared/servers/servers';
import { useApp } from '../../state/app';
import { useRequest } from '../../state/requests';
import { Chevron } from '../../ui/Fold';
import { EmptyList, Section } from '../../ui/Screen';
import { Switch } from '../../ui/Switch';
import { change } from './change';

function ServerRow({
  project,
  server,
  tools,
  all,
}: {
  project: Project;
  server: string;
  tools: ToolSummary[];
  all: string[];
}): ReactNode {
  const [open, setOpen] = useState(false);
  const isOn = isSeenIn(project, server);
  const kept = tools.filter(({ name }) => isSeenIn(project, server, name)).length;
  const switchServer = (on: boolean): void =>
    change(project, {
      servers: [...(project.servers ?? all).filter((name) => name !== server), ...(on ? [server] : [])],
    });
  const switchTool = (tool: string, on: boolean): void => {
    const others = project.toolsOff.filter((off) => off.server !== server || off.tool !== tool);
    change(project, { toolsOff: on ? others : [...others, { server, tool }] });
  };
  return (
    <li className="px-3 py-1.5">
      <div className="flex h-6 items-center gap-2.5">
        <Switch label={`Use ${server} in this project`} on={isOn} onChange={switchServer} />
        <span className="min-w-0 flex-1 truncate">{server}</span>
        {isOn && tools.length > 0 && (
          <button
            type="button"
            aria-expanded={open}
            onClick={() => setOpen(!open)}
            className="text-muted flex items-center gap-1 rounded text-sm"
          >
            {kept < tools.length && `${kept} of `}
            {count(tools.length, 'tool')}
            <Chevron open={open} />
          </button>
        )}
      </div>
      {isOn &&
        open &&
        tools.map(({ name, title }) => (
          <div key={name} className="flex h-7 items-center gap-2.5 pl-6 text-sm">
            <Switch
              label={`Use ${name} in this project`}
              on={isSeenIn(project, server, name)}
              onChange={(on) => switchTool(name, on)}
            />
            <span className="truncate">{title ?? name}</span>
          </div>
        ))}
    </li>
  );
}

export function ProjectServers({ project }: { project: Project }): ReactNode {
  const state = useApp(({ servers }) => servers);
  const { value: tools = [] } = useRequest('servers.tools', {}, state);
  const all = state.servers.map(({ name }) => name);
  const hint = project.servers
    ? 'A server that is off is hidden from this project. Servers you add later start off.'
    : 'Switch a server off to hide its tools, instructions, resources and prompts from this project.';
  return (
    <Section title="Servers" hint={hint}>
      {all.length === 0 ? (
        <EmptyList>You have no servers yet.</EmptyList>
      ) : (
        <ul className="divide-y rounded-lg border">
          {all.map((server) => (
            <ServerRow
              key={server}
              project={project}
              server={server}
              all={all}
              tools={tools.filter((tool) => tool.server === server)}
            />
          ))}
        </ul>
      )}
    </Section>
  );
}
