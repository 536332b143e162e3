import { FolderPlus, Pencil, RotateCw, Trash2 } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useRef, useState } from 'react';
import { formatNumber } from '#shared/text/format';
import type { ServerSummary } from '#shared/servers/servers';
import { Labelled } from '../../ui/forms/Labelled';
import { act } from '../../state/bridge';
import { openOverlay } from '../../state/ui';
import { Button, IconButton } from '../../ui/Button';
import { RemovableRows } from '../../ui/Screen';
import { classes } from '../../ui/classes';
import { Callout, Placeholder } from '../../ui/Status';
import { Switch } from '../../ui/Switch';
import { firstClick } from '../../ui/input/first-click';
import { ServerDetails, ServerHeading } from './about/ServerHeading';
import { BundleSettings } from './BundleSettings';
import { setDraft, useDraft } from './drafts';
import { useReveal } from './reveal';
import { SecretInputs } from './SecretInputs';
import { needsAttention } from './status';
import { Troubles } from './Troubles';
import { SandboxRow } from './sandbox/SandboxRow';

const Tools = lazy(() => import('./tools/Tools'));
const Check = lazy(() => import('./tools/Check'));
const Resources = lazy(async () => ({ default: (await import('./offers/Offers')).Resources }));
const Prompts = lazy(async () => ({ default: (await import('./offers/Offers')).Prompts }));
const Skills = lazy(async () => ({ default: (await import('./offers/Offers')).Skills }));
const ServerLog = lazy(() => import('./log/ServerLog'));

function Roots({ server, roots }: { server: string; roots: string[] }): ReactNode {
  const rows = roots.map((path) => ({
    key: path,
    name: path,
    content: path,
    remove: () => act('servers.unshareFolder', { server, path }),
  }));
  return (
    <div className="flex flex-col gap-2">
      <p className="text-muted text-sm">
        Sharing a folder restarts the server and tells it where to work. Some servers then ignore the folders
        in their command.
      </p>
      <RemovableRows rows={rows} empty="No folder is shared with this server." />
      <Button
        small
        icon={FolderPlus}
        className="self-start"
        onClick={() => act('servers.shareFolder', { server })}
      >
        Share a folder
      </Button>
    </div>
  );
}

function Watch({ summary: { name: server, watch } }: { summary: ServerSummary }): ReactNode {
  if (!watch) return null;
  const { isOn, folder } = watch;
  const description = folder
    ? `It watches the source files and skills in ${folder}.`
    : 'Give its entry a "cwd", so that Trefoil knows where they are.';
  return (
    <div className="pb-1 text-sm">
      <Labelled inline label="Restart when its files change" description={description}>
        {(control) => (
          <input
            {...control}
            type="checkbox"
            checked={isOn}
            disabled={!folder && !isOn}
            onChange={({ target }) => act('servers.watch', { server, on: target.checked })}
          />
        )}
      </Labelled>
    </div>
  );
}

interface CardProps {
  summary: ServerSummary;
  /** While it shows its log, the card has the screen to itself. */
  showsLog: boolean;
  onShowLog: (shown: boolean) => void;
}

export function ServerCard({ summary, showsLog, onShowLog }: CardProps): ReactNode {
  const { name: server, status, counts, launch, roots, signIn, inputs, revision, isBundle } = summary;
  const { draft } = useDraft(server, revision);
  const [chosen, setChosen] = useState<string>();
  const tab = showsLog ? 'Log' : chosen;
  const setTab = (name?: string): void => {
    setChosen(name === 'Log' ? undefined : name);
    onShowLog(name === 'Log');
  };
  const [removing, setRemoving] = useState(false);
  const card = useRef<HTMLElement>(null);
  useReveal(server, card);
  const offers = [
    { name: 'Tools', amount: counts.tools, content: <Tools server={server} /> },
    { name: 'Resources', amount: counts.resources, content: <Resources server={server} /> },
    { name: 'Prompts', amount: counts.prompts, content: <Prompts server={server} /> },
    { name: 'Skills', amount: counts.skills, content: <Skills server={server} /> },
  ].filter(({ amount }) => amount > 0);
  const settings = <BundleSettings summary={summary} onClose={() => setTab()} />;
  // A server that waits for a secret, or has refused one, asks for it already.
  const isAsking = 'inputs' in status && Boolean(status.inputs?.length);
  const canReplace = Object.keys(inputs).length > 0 && !isAsking;
  const remove = (): void => {
    setDraft(server, undefined);
    act('servers.remove', { server });
  };
  const tabs = [
    ...(status.state === 'ready' ? offers : []),
    ...(isBundle ? [{ name: 'Settings', amount: undefined, content: settings }] : []),
    {
      name: 'Shared folders',
      amount: roots.length || undefined,
      content: <Roots server={server} roots={roots} />,
    },
    ...(counts.tools > 0 ? [{ name: 'Check', amount: undefined, content: <Check server={server} /> }] : []),
    { name: 'Log', amount: undefined, content: <ServerLog server={server} /> },
    {
      name: 'Details',
      amount: undefined,
      content: (
        <>
          <ServerDetails summary={summary} />
          <Watch summary={summary} />
        </>
      ),
    },
  ];
  const confirmRemoval = (
    <>
      <Button small autoFocus onClick={() => setRemoving(false)}>
        Keep
      </Button>
      <Button small look="danger" onClick={firstClick(remove)}>
        Remove
      </Button>
    </>
  );
  return (
    <section
      ref={card}
      aria-label={server}
      className={classes(
        'flex scroll-my-4 flex-col gap-2 rounded-xl border px-4 pt-3 pb-2.5',
        showsLog && 'min-h-96 flex-1',
      )}
    >
      <div className="flex items-center gap-2">
        <ServerHeading summary={summary} />
        {draft && (
          <Button small look="quiet" onClick={() => openOverlay({ kind: 'edit-server', server })}>
            Unsaved edit
          </Button>
        )}
        <IconButton
          label={`Restart ${server}`}
          icon={RotateCw}
          disabled={status.state === 'off'}
          onClick={() => act('servers.restart', { server })}
        />
        <IconButton
          label={`Edit ${server}`}
          icon={Pencil}
          onClick={() => openOverlay({ kind: 'edit-server', server })}
        />
        <IconButton label={`Remove ${server}`} icon={Trash2} onClick={() => setRemoving(true)} />
        <Switch
          label={`Run ${server}`}
          on={status.state !== 'off'}
          onChange={(on) => act('servers.switch', { server, on })}
        />
      </div>
      {launch && needsAttention(summary) && (
        <p className="text-muted font-mono text-xs wrap-anywhere">{launch}</p>
      )}
      {removing && (
        <Callout tone="warning" actions={confirmRemoval}>
          Remove {server}? This deletes its entry in mcp.json and its saved secrets
          {isBundle && ', and its bundle with all that it saved there'}
          {signIn?.state === 'signed-in' && ', and signs you out'}. Permission rules and project pins that
          name it stay.
        </Callout>
      )}
      <Troubles summary={summary} />
      <SandboxRow summary={summary} />
      <div className="-ml-2 flex flex-wrap gap-0.5 max-md:-mr-3 max-md:gap-0 max-md:*:px-1.5">
        {tabs.map(({ name, amount }) => (
          <Button
            key={name}
            small
            look="quiet"
            aria-expanded={tab === name}
            onClick={() => setTab(tab === name ? undefined : name)}
            className="aria-expanded:bg-chosen aria-expanded:text-ink"
          >
            {name} {amount !== undefined && formatNumber(amount)}
          </Button>
        ))}
        <span className="flex-1 px-0!" />
        {canReplace && (
          <Button
            small
            look="quiet"
            aria-expanded={tab === 'Secrets'}
            onClick={() => setTab(tab === 'Secrets' ? undefined : 'Secrets')}
            className="aria-expanded:bg-chosen aria-expanded:text-ink"
          >
            Replace secrets
          </Button>
        )}
        {signIn?.state === 'signed-in' && (
          <Button small look="quiet" onClick={() => act('servers.signOut', { server })}>
            Sign out
          </Button>
        )}
      </div>
      {canReplace && tab === 'Secrets' && (
        <SecretInputs
          replacing
          server={server}
          needed={Object.keys(inputs)}
          about={inputs}
          onClose={() => setTab()}
        />
      )}
      <Suspense fallback={<Placeholder loading>Loading…</Placeholder>}>
        {tabs.find(({ name }) => name === tab)?.content}
      </Suspense>
    </section>
  );
}
