import { type DragEvent, type ReactNode, useEffect, useState } from 'react';
import type { MenuCommand } from '#shared/contract';
import { Banners } from '../chat/transcript/Banners';
import { Composer } from '../chat/composer/Composer';
import { upload } from '../chat/composer/uploads';
import { ProjectCrumb } from '../screens/projects/ProjectCrumb';
import { answer, refusalOf } from '../chat/questions/answer';
import { takeBundles } from '../screens/servers/adding/open-bundle';
import { NotableChatCost } from '../chat/spending/ChatCost';
import { questionsHere, useApp, useChatId } from '../state/app';
import { request } from '../state/bridge';
import { runCommand } from '../state/commands';
import { type Screen, showScreen, useUi } from '../state/ui';
import { Boundary, Contained } from '../ui/Boundary';
import { Button } from '../ui/Button';
import { Spacer } from '../ui/Modal';
import { hasModifier } from '../ui/input/keys';
import { afterFirstPaint, onFirstUse } from '../ui/later';
import { TitleBar } from '../ui/Screen';
import { Callout } from '../ui/Status';
import { ProxySignIn } from './proxy/ProxySignIn';
import { Sidebar } from './sidebar/Sidebar';

// The composer is painted first, so that typing need not wait for a chat's code or its layout.
const Transcript = afterFirstPaint(
  async () => (await import('../chat/transcript/Transcript')).Transcript,
  Spacer,
);
const FileList = afterFirstPaint(async () => (await import('../chat/files/FileList')).FileList);
const Overlays = afterFirstPaint(async () => (await import('./dialogs/Overlays')).Overlays);
const QuestionDialog = afterFirstPaint(
  async () => (await import('../chat/questions/QuestionDialog')).QuestionDialog,
);

const Welcome = onFirstUse(async () => (await import('../screens/settings/Welcome')).Welcome);
const ServersScreen = onFirstUse(
  async () => (await import('../screens/servers/ServersScreen')).ServersScreen,
  Spacer,
);
const ActivityScreen = onFirstUse(
  async () => (await import('../screens/activity/ActivityScreen')).ActivityScreen,
  Spacer,
);
const SettingsScreen = onFirstUse(
  async () => (await import('../screens/settings/SettingsScreen')).SettingsScreen,
  Spacer,
);
const SkillsScreen = onFirstUse(
  async () => (await import('../screens/skills/SkillsScreen')).SkillsScreen,
  Spacer,
);
const ProjectScreen = onFirstUse(
  async () => (await import('../screens/projects/ProjectScreen')).default,
  Spacer,
);
const ContextPanel = onFirstUse(async () => (await import('../chat/context/ContextPanel')).ContextPanel);
const SidePanel = onFirstUse(async () => (await import('../display/panel/SidePanel')).SidePanel);

const SHORTCUTS: Partial<Record<string, MenuCommand>> = {
  b: 'sidebar',
  f: 'find',
  k: 'search',
  n: 'new',
  ',': 'settings',
};

const DROP_HINTS: Partial<Record<Screen, string>> = {
  servers: 'Drop a bundle to install it, or a file to attach it',
  skills: 'Drop a folder or a zip to add its skills',
};

function onShortcut(event: KeyboardEvent): void {
  const command =
    hasModifier(event) && !event.shiftKey && !event.altKey && SHORTCUTS[event.key.toLowerCase()];
  if (!command) return;
  event.preventDefault();
  runCommand(command);
}

function Workspace(): ReactNode {
  const chatId = useChatId();
  const title = useApp((state) => state.chat.title);
  const question = useApp((state) => questionsHere(state)[0]);
  const screen = useUi((state) => state.screen);
  const contextOpen = useUi((state) => state.contextOpen);
  const enlarged = useUi((state) => state.enlarged);
  const [dragging, setDragging] = useState(false);
  useEffect(() => {
    window.addEventListener('keydown', onShortcut);
    return () => window.removeEventListener('keydown', onShortcut);
  }, []);

  const onDrag = (event: DragEvent): void => {
    if (!event.dataTransfer.types.includes('Files')) return;
    event.preventDefault();
    setDragging(event.type === 'dragover');
    if (event.type !== 'drop') return;
    const { files: dropped, items } = event.dataTransfer;
    if (screen === 'skills' || [...dropped].some(({ name }) => /\.skill$/i.test(name))) {
      // They can be taken only during the event.
      const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? item.getAsFile() ?? []);
      return void import('../screens/skills/adding').then(({ takeSkills }) => takeSkills(entries));
    }
    const files = takeBundles([...event.dataTransfer.files]);
    if (files.length === 0) return;
    showScreen('chat');
    void upload(files);
  };
  return (
    <div className="relative flex h-screen" onDragOver={onDrag} onDragLeave={onDrag} onDrop={onDrag}>
      <Contained what="The sidebar" className="w-60 shrink-0 p-3">
        <Sidebar />
      </Contained>
      <main className="relative flex min-w-0 flex-1 flex-col">
        {screen === 'chat' && (
          <TitleBar title={title || 'New chat'} lead={<ProjectCrumb />}>
            <FileList />
            <NotableChatCost />
          </TitleBar>
        )}
        <Contained key={chatId} what="This chat" className="column flex-1 py-5">
          <Transcript hidden={screen !== 'chat'} />
        </Contained>
        <Contained key={screen} what="This screen" className="column flex-1 py-5">
          {screen === 'activity' && <ActivityScreen />}
          {screen === 'servers' && <ServersScreen />}
          {screen === 'skills' && <SkillsScreen />}
          {screen === 'settings' && <SettingsScreen />}
          {screen === 'project' && <ProjectScreen />}
        </Contained>
        <Banners quiet={screen !== 'chat' || question !== undefined} />
        {question && (
          <Contained
            key={question.id}
            what={`A question from ${question.server}`}
            className="column pb-4"
            actions={
              <Button small className="bg-raised" onClick={() => void answer(question, refusalOf(question))}>
                Refuse it
              </Button>
            }
          >
            <QuestionDialog question={question} />
          </Contained>
        )}
        <Contained what="The message box" className="column pb-4">
          <Composer hidden={screen !== 'chat' || question !== undefined} />
        </Contained>
        {dragging && (
          <div className="bg-page/90 border-resource text-resource pointer-events-none absolute inset-3 grid place-items-center rounded-2xl border-2 border-dashed font-medium">
            {DROP_HINTS[screen] ?? 'Drop to attach'}
          </div>
        )}
      </main>
      {enlarged?.chatId === chatId && screen === 'chat' && (
        <Contained what="The panel" className="w-72 shrink-0 p-3">
          <SidePanel />
        </Contained>
      )}
      {contextOpen && screen === 'chat' && (
        <Contained what="The Context panel" className="w-72 shrink-0 p-3">
          <ContextPanel />
        </Contained>
      )}
      <Overlays />
    </div>
  );
}

/** A bundle can be installed before there is a provider. */
function FirstRun(): ReactNode {
  const onDrag = (event: DragEvent): void => {
    if (!event.dataTransfer.types.includes('Files')) return;
    event.preventDefault();
    if (event.type === 'drop') takeBundles([...event.dataTransfer.files]);
  };
  return (
    <div onDragOver={onDrag} onDrop={onDrag}>
      <Welcome />
      <Overlays />
    </div>
  );
}

/** Shown when the whole window fails to render. A failure from main is preferred, as the likely cause. */
function LastResort({ reason }: { reason: string }): ReactNode {
  const failure = useUi((state) => state.failure);
  const restart = (): void => void request('chats.new', {}).then(() => location.reload());
  return (
    <main className="column grid h-screen content-center">
      <Callout
        tone="error"
        actions={
          <Button small className="bg-raised" onClick={restart}>
            Reload on a new chat
          </Button>
        }
      >
        Trefoil could not show its window. {failure?.message ?? reason}
      </Callout>
    </main>
  );
}

export function App(): ReactNode {
  const loaded = useApp((state) => state.loaded);
  const welcome = useApp((state) => state.welcome);
  if (!loaded) return null;
  return (
    <Boundary fallback={(reason) => <LastResort reason={reason} />}>
      {welcome ? <FirstRun /> : <Workspace />}
      <ProxySignIn />
    </Boundary>
  );
}
