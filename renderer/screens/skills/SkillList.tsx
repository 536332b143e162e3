import { Trash2 } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import type { SkillShelf } from '#shared/chat/skills';
import { firstClick } from '../../ui/input/first-click';
import { useApp } from '../../state/app';
import { act } from '../../state/bridge';
import { type Fetched, useRequest } from '../../state/requests';
import { Button, IconButton } from '../../ui/Button';
import { classes } from '../../ui/classes';
import { Directed } from '../../ui/Directed';
import { Opener } from '../../ui/Fold';
import { Callout, Placeholder } from '../../ui/Status';
import { Switch } from '../../ui/Switch';
import { loadSkillDrafts, useSkillDraft } from './drafts';
import { SkillReader } from './SkillReader';

const REFRESH_MS = 1_000;

/** The skills, which follow edits in another program for as long as they are on screen. */
export function useShelf(projectId?: string): Fetched<SkillShelf> {
  const onDisk = useApp((state) => state.skillsRevision);
  const [servers, settings, projects] = [
    useApp((state) => state.servers),
    useApp((state) => state.settings),
    useApp((state) => state.projects),
  ];
  useEffect(() => {
    const timer = setInterval(() => act('skills.refresh', { projectId }), REFRESH_MS);
    return () => clearInterval(timer);
  }, [projectId]);
  return useRequest(
    'skills.list',
    { projectId },
    useMemo(() => [onDisk, servers, settings, projects], [onDisk, servers, settings, projects]),
  );
}

export function SkillRow({
  skill,
  projectId,
  hasSwitch = true,
}: {
  skill: SkillShelf['skills'][number];
  projectId?: string;
  hasSwitch?: boolean;
}): ReactNode {
  const { key, name, description, origin, kind, problem, remark, isOff } = skill;
  const [open, setOpen] = useState(false);
  const isUnsaved = useSkillDraft(key) !== undefined;
  const isEditable = kind === 'own' && !projectId;
  return (
    <li aria-label={name} className="flex flex-col gap-1.5 px-3 py-2 text-sm">
      <div className="flex min-h-6 items-center gap-2">
        <Opener open={open} setOpen={setOpen} className="min-w-0 flex-1 gap-1.5">
          <Directed text={name} className="text-prompt max-w-2/3 shrink-0 truncate font-medium" />
          <span className="text-muted truncate" title={origin}>
            {origin}
          </span>
          {isUnsaved && <span className="text-tool shrink-0">Unsaved</span>}
        </Opener>
        {isEditable && (
          <IconButton
            label={`Remove ${name}`}
            icon={Trash2}
            onClick={firstClick(() => act('skills.remove', { key }))}
          />
        )}
        {hasSwitch && !problem && (
          <Switch
            label={`Use ${name}`}
            on={!isOff}
            onChange={(on) => act('skills.switch', { key, on, projectId })}
          />
        )}
      </div>
      <div className="flex flex-col gap-2 pl-5">
        {problem && <Callout tone="error">{problem}</Callout>}
        {description && (
          <p className={classes('text-muted wrap-anywhere', !open && 'line-clamp-1')}>{description}</p>
        )}
        {open && remark && <p className="text-muted">{remark}</p>}
        {open && <SkillReader skillKey={key} projectId={projectId} isEditable={isEditable} />}
      </div>
    </li>
  );
}

/** With a `projectId`, the switches and the folders are that project's. */
export function SkillList({ projectId }: { projectId?: string }): ReactNode {
  const { value, failure } = useShelf(projectId);
  useEffect(() => void loadSkillDrafts(), []);
  if (failure) return <Callout tone="error">{failure.message}</Callout>;
  if (!value) return <Placeholder loading>Loading…</Placeholder>;
  return (
    <>
      {value.folders.map(({ path, isUsed }) => (
        <Callout
          key={path}
          tone="info"
          actions={
            <Button
              small
              look={isUsed ? 'quiet' : 'plain'}
              className={isUsed ? undefined : 'bg-raised'}
              onClick={() => act('skills.useFolder', { path, on: !isUsed, projectId })}
            >
              {isUsed ? 'Stop using it' : 'Use its skills'}
            </Button>
          }
        >
          {isUsed
            ? `The skills in ${path} are used where they are.`
            : `Found ${path}. Nothing in it is read until you agree.`}
        </Callout>
      ))}
      <ul aria-label="Skills" className="divide-y rounded-lg border">
        {value.skills.map((skill) => (
          <SkillRow key={skill.key} skill={skill} projectId={projectId} />
        ))}
      </ul>
    </>
  );
}
