import { type ReactNode, useState } from 'react';
import { SKILL_FILE, type SkillFile } from '#shared/chat/skills';
import { formatBytes } from '#shared/text/format';
import { LongText } from '../../display/content/LongText';
import { useApp } from '../../state/app';
import { act } from '../../state/bridge';
import { useRequest } from '../../state/requests';
import { Button } from '../../ui/Button';
import { Select } from '../../ui/forms/Select';
import { Callout, Placeholder } from '../../ui/Status';
import { SkillEditor } from './SkillEditor';

export const labelOf = ({ path, size }: SkillFile): string => `${path} · ${formatBytes(size)}`;

export function Limits({ limits }: { limits: string[] }): ReactNode {
  return limits.length > 0 && <Callout tone="warning">{limits.join(' ')}</Callout>;
}

interface ReaderProps {
  skillKey: string;
  projectId?: string;
  isEditable?: boolean;
  /** Where its limits are in sight already. */
  isBare?: boolean;
}

/** A skill's files, one at a time. A server's is fetched and verified only when it is picked here. */
export function SkillReader({ skillKey: key, projectId, isEditable, isBare }: ReaderProps): ReactNode {
  const [file, setFile] = useState(SKILL_FILE);
  const revision = useApp((state) => state.skillsRevision);
  const { value, failure, loading } = useRequest('skills.read', { key, file, projectId }, revision);
  const [files, setFiles] = useState<SkillFile[]>([]);
  if (value && value.files !== files) setFiles(value.files);
  const shown = loading ? undefined : value;
  return (
    <div className="flex flex-col gap-2">
      {shown && !isBare && <Limits limits={shown.limits} />}
      {files.length > 1 && (
        <Select
          aria-label="File"
          value={file}
          options={files.map((one) => [one.path, labelOf(one)])}
          onChange={setFile}
        />
      )}
      {failure && <Callout tone="error">{failure.message}</Callout>}
      {loading && <Placeholder loading>Reading…</Placeholder>}
      {shown && shown.text === undefined && <Placeholder>This file is not text.</Placeholder>}
      {shown?.text !== undefined &&
        (isEditable && file === SKILL_FILE ? (
          <SkillEditor skillKey={key} saved={shown.text} />
        ) : (
          <LongText key={file} start={shown.text} name={file} />
        ))}
      {shown?.isAlwaysAllowed && !isBare && (
        <p className="text-muted flex items-center justify-between text-sm">
          It loads without asking, for as long as its files stay the same.
          <Button small onClick={() => act('skills.askAgain', { key })}>
            Ask again
          </Button>
        </p>
      )}
    </div>
  );
}
