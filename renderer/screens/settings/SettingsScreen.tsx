import { FolderPlus } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { useUi } from '../../state/ui';
import { useApp } from '../../state/app';
import { act } from '../../state/bridge';
import { Button } from '../../ui/Button';
import { RemovableRows, Screen, Section } from '../../ui/Screen';
import { Callout } from '../../ui/Status';
import { Memory } from '../memory/Memory';
import { ImportAndExport } from '../archive/ImportAndExport';
import { Providers } from '../providers/Providers';
import { SECTION_NAMES, type SettingsSection, showSettings } from './sections';
import { Appearance } from './Appearance';
import { Chatting } from './Chatting';
import { DamagedCopies } from './DamagedCopies';
import { Permissions } from './Permissions';
import { Spending } from './Spending';
import { ToolLimits } from './ToolLimits';

function Folders(): ReactNode {
  const folders = useApp((state) => state.settings.folders);
  const rows = folders.map((path) => ({
    key: path,
    name: path,
    content: path,
    remove: () => act('settings.removeFolder', { path }),
  }));
  return (
    <Section
      title="Folders"
      hint="Type @ to find the files in these folders, except those in .gitignore. Nothing is read until you attach it."
    >
      <RemovableRows rows={rows} empty="No folders yet." />
      <Button icon={FolderPlus} className="self-start" onClick={() => act('settings.addFolder', {})}>
        Add folder
      </Button>
    </Section>
  );
}

function Part({ name, children }: { name: SettingsSection; children: ReactNode }): ReactNode {
  const place = useRef<HTMLDivElement>(null);
  const wanted = useUi((state) => state.settingsSection);
  useEffect(() => {
    if (wanted?.name !== name) return;
    place.current?.scrollIntoView();
    place.current?.focus({ preventScroll: true });
  }, [wanted, name]);
  return (
    <div ref={place} tabIndex={-1} className="flex scroll-mt-6 flex-col gap-8 outline-none">
      {children}
    </div>
  );
}

export function SettingsScreen(): ReactNode {
  const problems = useApp((state) => state.settings.problems);
  const sections = (
    <nav aria-label="Sections" className="flex min-w-0 overflow-x-auto">
      {SECTION_NAMES.map((name) => (
        <Button key={name} small look="quiet" onClick={() => showSettings(name)}>
          {name}
        </Button>
      ))}
    </nav>
  );
  return (
    <Screen title="Settings" actions={sections}>
      {problems.map((problem) => (
        <Callout key={problem} tone="error">
          {problem}
        </Callout>
      ))}
      <DamagedCopies />
      <Part name="Models">
        <Providers />
        <Spending />
      </Part>
      <Part name="Chats">
        <Chatting />
        <Appearance />
        <Folders />
      </Part>
      <Part name="Memory">
        <Memory />
      </Part>
      <Part name="Permissions">
        <Permissions />
        <ToolLimits />
      </Part>
      <Part name="Data">
        <ImportAndExport />
        <Button className="self-start" onClick={() => act('app.openFile', { file: 'settings.json' })}>
          Open settings.json
        </Button>
      </Part>
    </Screen>
  );
}
