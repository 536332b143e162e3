import type { ReactNode } from 'react';
import { directionOf } from '#shared/text/direction';
import { useApp } from '../../state/app';
import { Select } from '../../ui/forms/Select';
import { type Choices, choose, PERIODS, useActivityChoices } from './choices';

const SELECT = 'min-w-28 flex-1 @3xl:max-w-40';

export function Filters({ servers }: { servers: string[] }): ReactNode {
  const { period, day, server, project, words } = useActivityChoices();
  const projects = useApp((state) => state.projects);
  // A chosen server stays in the list even if its last call has gone.
  const names = [...new Set([...servers, server])].filter(Boolean);
  return (
    <search className="flex flex-wrap gap-2 text-sm">
      <input
        type="search"
        aria-label="Search activity"
        placeholder="Search tools and arguments"
        spellCheck={false}
        maxLength={200}
        dir={directionOf(words)}
        value={words}
        onChange={({ target }) => choose({ words: target.value })}
        className="control w-auto flex-[2_1_100%] @3xl:basis-0"
      />
      <Select
        aria-label="Days"
        className={SELECT}
        value={period}
        options={Object.entries(PERIODS) as [Choices['period'], string][]}
        onChange={(value) => choose({ period: value })}
      />
      {period === 'day' && (
        <input
          type="date"
          aria-label="Date"
          value={day}
          onChange={({ target }) => choose({ day: target.value })}
          className="control w-auto"
        />
      )}
      <Select
        aria-label="Server"
        className={SELECT}
        value={server}
        options={[['', 'All servers'], ...names.map((name) => [name, name] as const)]}
        onChange={(value) => choose({ server: value })}
      />
      {(projects.length > 0 || project !== '') && (
        <Select
          aria-label="Project"
          className={SELECT}
          value={project}
          options={[['', 'All projects'], ...projects.map(({ id, name }) => [id, name] as const)]}
          onChange={(value) => choose({ project: value })}
        />
      )}
    </search>
  );
}
