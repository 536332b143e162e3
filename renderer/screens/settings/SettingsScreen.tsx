import { FolderPlus } from 'lucide-react';
import type { ReactNode } from 'react';
import { ImportAndExport } from '../archive/ImportAndExport';
import { Providers } from '../providers/Providers';
import { useApp } from '../../state/app';
import { act } from '../../state/bridge';
import { Button } from '../../ui/Button';
import { RemovableRows, Screen, Section } from '../../ui/Screen';
import { Callout } from '../../ui/Status';
import { Appearance } from './Appearance';
import { Chatting } from './Chatting';
import { DamagedCopies } from './DamagedCopies';
import { Permissions } from './Permissions';
import { Spending } from './Spending';
import { ToolLimits } from './ToolLimits';

export function SettingsScreen(): ReactNode {
  const { folders, problems } = useApp((state) => state.settings);
  const folderRows = folders.map((path) => ({
    key: path,
    name: path,
    content: path,
    remove: () => act('settings.removeFolder', { path }),
  }));
  const openFile = (
    <Button small look="quiet" onClick={() => act('app.openFile', { file: 'settings.json' })}>
      Open settings.json
    </Button>
  );
  return (
    <Screen title="Settings" actions={openFile}>
      {problems.map((problem) => (
        <Callout key={problem} tone="error">
          {problem}
        </Callout>
      ))}
      <DamagedCopies />
      <Providers />
      <Spending />
      <Appearance />
      <Chatting />
      <Section
        title="Folders"
        hint="Type @ to find the files in these folders, except those in .gitignore. Nothing is read until you attach it."
      >
        <RemovableRows rows={folderRows} empty="No folders yet." />
        <Button icon={FolderPlus} className="self-start" onClick={() => act('settings.addFolder', {})}>
          Add folder
        </Button>
      </Section>
      <Permissions />
      <ToolLimits />
      <ImportAndExport />
    </Screen>
  );
}
