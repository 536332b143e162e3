import { AppWindow, Maximize2, Minimize2, X } from 'lucide-react';
import { type ReactNode, useEffectEvent, useLayoutEffect, useRef, useState } from 'react';
import type { Call } from '#shared/chat/calls';
import { isWebAddress } from '#shared/network/urls';
import { questionsHere, useApp } from '../../state/app';
import { Button, IconButton } from '../../ui/Button';
import { classes } from '../../ui/classes';
import { Callout, Placeholder } from '../../ui/Status';
import { Parts } from '../content/Parts';
import { TALLEST_PX } from './host-context';
import { LinkRequest } from './LinkRequest';
import { useLive } from './use-live';
import { type ViewEvents, ViewFrame } from './view-frame';

const HEIGHT_PX = { least: 48, first: 200, withLink: 260 };

function Frame({ call, full, events }: { call: Call; full: boolean; events: ViewEvents }): ReactNode {
  const container = useRef<HTMLDivElement>(null);
  const frame = useRef<ViewFrame>(undefined);
  const asking = useApp((state) => questionsHere(state).length > 0);
  const create = useEffectEvent((within: HTMLElement) => new ViewFrame(within, call, events));
  useLayoutEffect(() => {
    frame.current = container.current ? create(container.current) : undefined;
    return () => frame.current?.close();
  }, []);
  useLayoutEffect(() => frame.current?.update(call, full), [call, full]);
  return <div ref={container} inert={asking} className="h-full" />;
}

function Fallback({ call, reason, onRetry }: { call: Call; reason: string; onRetry: () => void }): ReactNode {
  const parts = call.outcome?.parts.filter(({ kind }) => kind === 'text' || kind === 'data') ?? [];
  return (
    <div className="flex flex-col gap-2 px-3 pb-3">
      <Callout
        tone="warning"
        actions={
          <Button small onClick={onRetry}>
            Load again
          </Button>
        }
      >
        The view could not be shown. {reason}
      </Callout>
      <Parts parts={parts} />
    </div>
  );
}

function LiveView({ call, onFailed }: { call: Call; onFailed: (reason: string) => void }): ReactNode {
  const place = useRef<HTMLDivElement>(null);
  const isLive = useLive(place);
  const starting = useApp(({ servers }) =>
    servers.servers.some(({ name, status }) => name === call.server && status.state === 'starting'),
  );
  const [addresses, setAddresses] = useState<string[]>();
  const [height, setHeight] = useState(HEIGHT_PX.first);
  const [full, setFull] = useState(false);
  const [mayFill, setMayFill] = useState(false);
  const [hidden, setHidden] = useState(false);
  const [link, setLink] = useState<{ url: string; settle: (opened: boolean) => void }>();
  // Keeps the address from being swapped while the person reads it.
  const linkPending = useRef(false);

  const events: ViewEvents = {
    onFailed,
    onFull: setFull,
    onReady(view, fills) {
      setAddresses(view.addresses);
      setMayFill(fills);
    },
    onHeight: (pixels) => setHeight(Math.min(TALLEST_PX, Math.max(HEIGHT_PX.least, Math.ceil(pixels)))),
    async onLink(url) {
      if (linkPending.current || !isWebAddress(url)) return false;
      linkPending.current = true;
      const opened = await new Promise<boolean>((settle) => setLink({ url: new URL(url).href, settle }));
      linkPending.current = false;
      setLink(undefined);
      return opened;
    },
  };
  const reach = addresses?.length
    ? `, which can reach ${addresses.map((address) => address.split('/')[2]).join(', ')}`
    : '';
  const about = `A view from ${call.server ?? ''}${reach}`;

  return (
    <div
      ref={place}
      onKeyDown={({ key }) => key === 'Escape' && setFull(false)}
      className="box-content border-t"
      style={{ height: hidden ? 32 : 32 + Math.max(height, link ? HEIGHT_PX.withLink : 0) }}
    >
      <div
        className={classes(
          'flex flex-col',
          full ? 'bg-page fixed inset-0 z-30' : 'h-full overflow-hidden rounded-b-xl',
        )}
      >
        <div
          className={classes(
            'text-muted flex h-8 shrink-0 items-center gap-1 pr-2 pl-3 text-xs',
            full && 'border-b',
          )}
        >
          <span className="min-w-0 flex-1 truncate" title={about}>
            {about}
          </span>
          {!full && (
            <IconButton
              label={hidden ? 'Open the view' : 'Close the view'}
              icon={hidden ? AppWindow : X}
              onClick={() => setHidden(!hidden)}
            />
          )}
          {!hidden && mayFill && (
            <IconButton
              label={full ? 'Leave full window' : 'Full window'}
              icon={full ? Minimize2 : Maximize2}
              onClick={() => setFull(!full)}
            />
          )}
        </div>
        <div hidden={hidden} className="relative min-h-0 flex-1">
          {!addresses && (
            <div className="absolute">
              <Placeholder loading>Loading the view…</Placeholder>
            </div>
          )}
          {(isLive || full) && !hidden && (addresses !== undefined || !starting) && (
            <Frame call={call} full={full} events={events} />
          )}
          {link && <LinkRequest url={link.url} onAnswer={link.settle} />}
        </div>
      </div>
    </div>
  );
}

/** A tool's own interface, inside its card. */
export default function AppView({ call }: { call: Call }): ReactNode {
  const [failure, setFailure] = useState<string>();
  if (failure !== undefined)
    return <Fallback call={call} reason={failure} onRetry={() => setFailure(undefined)} />;
  return <LiveView call={call} onFailed={setFailure} />;
}
