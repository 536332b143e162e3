import { FolderOpen } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { ResourceSummary } from '#shared/servers/servers';
import { formatNumber } from '#shared/text/format';
import { isSeenIn } from '#shared/chat/projects';
import { otherNameOf } from '#shared/content/resource-names';
import { useApp, useChatId } from '../../state/app';
import { act } from '../../state/bridge';
import { attach } from '../../state/commands';
import { projectHere } from '../../state/projects';
import { useRequest } from '../../state/requests';
import { type Pinning, showScreen } from '../../state/ui';
import { Button } from '../../ui/Button';
import { Directed, Paragraphs } from '../../ui/Directed';
import { ModalFrame } from '../../ui/Modal';
import { OptionList, useCursor } from '../../ui/OptionList';
import { SearchBox } from '../../ui/SearchBox';
import { Placeholder } from '../../ui/Status';
import { useSettledEnter } from '../../ui/input/use-enter';
import { ResourcePreview } from '../attachments/AttachmentDialogs';
import { suggestionOption } from './options';

/** So that moving through the list does not read every resource on the way. */
const PREVIEW_AFTER_MS = 200;

function Details({ target }: { target: ResourceSummary }): ReactNode {
  const [rested, setRested] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setRested(true), PREVIEW_AFTER_MS);
    return () => clearTimeout(timer);
  }, []);
  return (
    <>
      <div>
        <h3 className="font-semibold wrap-anywhere">
          <Directed text={target.name} />
        </h3>
        {target.otherName && (
          <p className="text-muted text-sm wrap-anywhere">
            <Directed text={target.otherName} />
          </p>
        )}
        <p className="text-resource text-sm wrap-anywhere">{target.uri}</p>
        {target.description && (
          <p className="text-muted mt-1 text-sm wrap-anywhere">
            <Paragraphs text={target.description} />
          </p>
        )}
      </div>
      {target.kind === 'template' ? (
        <p className="text-muted text-sm">A template. Choose it to fill in its variables.</p>
      ) : (
        rested && <ResourcePreview {...target} />
      )}
    </>
  );
}

/** The Attach menu: every server's resources, with a preview. */
export function AttachBrowser({ pinning }: { pinning?: Pinning }): ReactNode {
  const chatId = useChatId();
  const servers = useApp((state) => state.servers);
  const project = useApp((state) => pinning?.project ?? projectHere(state));
  const [query, setQuery] = useState('');
  const [server, setServer] = useState<string>();
  const { value, failure, loading } = useRequest(
    'resources.suggest',
    { projectId: project?.id, query, server, files: false },
    servers,
  );

  const found =
    value?.items.flatMap((item) =>
      item.target.kind === 'file' || (pinning && item.target.kind === 'template')
        ? []
        : [{ ...item, target: item.target }],
    ) ?? [];
  const items = [...Map.groupBy(found, ({ target }) => target.server).values()].flat();
  const options = items.map((item) => ({
    ...suggestionOption(item, () => (pinning?.onPick ?? attach)(item.target)),
    group: item.target.server,
    detail: [otherNameOf(item.target), item.target.description].filter(Boolean).join(' · '),
    aside: item.target.kind === 'template' ? 'template' : undefined,
  }));
  const cursor = useCursor(options.length, `${server ?? ''} ${query}`);
  const enter = useSettledEnter(loading, () => options[cursor.index]?.choose());
  const active = items[cursor.index]?.target;
  const offering = servers.servers
    .filter(({ name, counts }) => counts.resources > 0 && isSeenIn(project, name))
    .map(({ name }) => name);
  const pickFiles = (): void => {
    act('draft.pickFiles', { chatId });
    showScreen('chat');
  };

  return (
    <ModalFrame label="Resources" wide light>
      <SearchBox label="Search resources" query={query} onChange={setQuery} cursor={cursor} onEnter={enter}>
        {!pinning && (
          <Button small icon={FolderOpen} onClick={pickFiles}>
            Choose files…
          </Button>
        )}
      </SearchBox>
      {offering.length > 1 && (
        <div className="flex shrink-0 gap-1 overflow-x-auto border-b px-2.5 py-1.5">
          {[undefined, ...offering].map((name) => (
            <Button
              key={name ?? ''}
              small
              look="quiet"
              aria-pressed={name === server}
              onClick={() => setServer(name)}
              className="aria-pressed:bg-chosen aria-pressed:text-ink"
            >
              {name ?? 'All servers'}
            </Button>
          ))}
        </div>
      )}
      <div className="flex h-104 min-h-0">
        <div className="min-w-0 flex-1 overflow-y-auto p-1.5">
          <OptionList label="Resources by server" options={options} cursor={cursor} />
          {failure && <Placeholder>{failure.message}</Placeholder>}
          {options.length === 0 && !failure && (
            <Placeholder loading={loading}>
              {loading
                ? 'Loading…'
                : query
                  ? 'No resource matches.'
                  : 'No connected server offers resources. You can still choose files, or drop them on the window.'}
            </Placeholder>
          )}
          {value && value.total > options.length && (
            <Placeholder>{`Showing ${options.length} of ${formatNumber(value.total)}. Search to find the others.`}</Placeholder>
          )}
          {value?.notes.map((note) => (
            <Placeholder key={note}>{note}</Placeholder>
          ))}
        </div>
        {active && !pinning && (
          <section
            aria-label="Preview"
            className="flex min-w-0 flex-1 flex-col gap-3 overflow-y-auto border-l p-4"
          >
            <Details key={`${active.server} ${active.uri}`} target={active} />
          </section>
        )}
      </div>
    </ModalFrame>
  );
}
