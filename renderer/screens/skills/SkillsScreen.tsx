import { FileArchive, FolderPlus } from 'lucide-react';
import type { ReactNode } from 'react';
import { request } from '../../state/bridge';
import { Button } from '../../ui/Button';
import { Screen } from '../../ui/Screen';
import { review } from './adding';
import { SkillList } from './SkillList';

export function SkillsScreen(): ReactNode {
  const pick = (kind: 'folder' | 'file'): void => void request('skills.proposePicked', { kind }).then(review);
  return (
    <Screen title="Skills">
      <div className="flex flex-col gap-3">
        <p className="text-muted text-sm">
          A skill is a guide to one kind of work. The model loads one when it fits, and you can pick one with
          /. To add one, drop its folder or zip here.
        </p>
        <div className="flex gap-2">
          <Button small icon={FolderPlus} onClick={() => pick('folder')}>
            Add a folder
          </Button>
          <Button small icon={FileArchive} onClick={() => pick('file')}>
            Add a zip
          </Button>
        </div>
        <SkillList />
      </div>
    </Screen>
  );
}
