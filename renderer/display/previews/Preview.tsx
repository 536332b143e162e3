import { Play, Square } from 'lucide-react';
import { type MouseEvent, type ReactNode, useState } from 'react';
import { Button } from '../../ui/Button';
import { classes } from '../../ui/classes';
import { CopyButton } from '../../ui/CopyButton';
import { Unseen } from '../../ui/offscreen/Unseen';
import { saveCode, Source } from '../code/CodeBlock';
import { languageOf } from '../code/info';
import { DataTable } from '../tables/DataTable';
import { BorrowedStage } from './BorrowedStage';
import { useBorrowed, useLending } from './kept-pages';
import { hasScripts, KINDS, pageTitle, type PreviewBlock } from './kinds';
import type { FrameEvents, PreviewFrame } from './preview-frame';
import { SaveMenu } from './SaveMenu';
import { Stage } from './Stage';
import { Trouble } from './Trouble';
import { useContent } from './use-content';

const HEIGHT_PX = { least: 80, first: 280, most: 560 };

interface PreviewProps {
  block: PreviewBlock;
  /** Out of sight, it keeps its place but has no frame, unless it is a page that is running or was typed into. */
  inSight: boolean;
  isLarge: boolean;
  /** The last button in its title bar. */
  action: ReactNode;
}

/** A preview's title bar and body, for its card and for the larger view. */
export function Preview({ block, inSight, isLarge, action }: PreviewProps): ReactNode {
  const { kind, info, code } = block;
  const { label, icon: Icon } = KINDS[kind];
  const [chosenTab, setTab] = useState(label);
  const [failure, setFailure] = useState<string>();
  const [frameWarning, setWarning] = useState<string>();
  const [runsOwnScripts, setRunsScripts] = useState(false);
  const [isEdited, setEdited] = useState(false);
  const [height, setHeight] = useState(HEIGHT_PX.first);
  const [frame, setFrame] = useState<PreviewFrame>();
  const borrowed = useBorrowed(code, isLarge);
  const runsScripts = runsOwnScripts || borrowed?.runsScripts === true;
  const isKept = runsOwnScripts || isEdited;
  const isLive = (inSight || isKept) && failure === undefined;
  useLending({ code, frame: isKept && !isLarge ? frame : undefined, runsScripts, setRunsScripts });
  const { content, chart } = useContent(block, isLive, setFailure);
  // After a failure, scripts need another click to run again.
  if (runsOwnScripts && !isLive) setRunsScripts(false);

  const title = chart?.title ?? (kind === 'page' ? pageTitle(code) : undefined);
  const warning = frameWarning ?? chart?.warning;
  const scriptsLabel = runsScripts ? 'Stop scripts' : 'Run scripts';
  const baseName = title?.replace(/[/\\]/g, ' ') ?? kind;
  const tabs = [
    ...(failure === undefined ? [label] : []),
    ...(chart?.tables.length ? ['Data'] : []),
    'Source',
  ];
  const tab = tabs.includes(chosenTab) ? chosenTab : 'Source';
  // Scripts often draw into whatever room they are given.
  const least = runsScripts ? HEIGHT_PX.first : HEIGHT_PX.least;
  const events: FrameEvents = {
    onDrawn: (pixels) => setHeight(Math.min(HEIGHT_PX.most, Math.max(least, pixels))),
    onFailed: setFailure,
    onEdited: () => setEdited(true),
    onWarning: (reason) => setWarning((first) => first ?? reason),
  };
  const toggleScripts = ({ detail: clicks }: MouseEvent): void => {
    // The second half of a double click would undo the first.
    if (clicks > 1) return;
    if (borrowed?.runsScripts) borrowed.setRunsScripts(false);
    setRunsScripts(!runsScripts);
    setEdited(false);
    setWarning(undefined);
    setTab(label);
  };
  const scrolling = classes('overflow-auto', isLarge ? 'min-h-0 flex-1' : 'max-h-140');

  return (
    <>
      <div
        className={classes(
          '@container flex shrink-0 items-center gap-1 border-b pr-2 pl-3 text-sm select-none',
          isLarge ? 'h-12' : 'h-9',
        )}
      >
        <Icon className="text-muted mr-1 size-3.5" aria-hidden />
        <span dir="auto" title={title} className="min-w-0 flex-1 truncate text-left">
          {title ?? label}
        </span>
        {hasScripts(block) && failure === undefined && (
          <Button
            small
            look="quiet"
            icon={runsScripts ? Square : Play}
            title={scriptsLabel}
            onClick={toggleScripts}
          >
            <span className="@max-sm:sr-only">{scriptsLabel}</span>
          </Button>
        )}
        {tabs.map((name) => (
          <button
            key={name}
            type="button"
            aria-pressed={name === tab}
            className="text-muted hover:text-ink aria-pressed:text-ink rounded-md px-1 py-0.5 aria-pressed:font-medium"
            onClick={() => setTab(name)}
          >
            {name}
          </button>
        ))}
        <CopyButton text={code} label="Copy code" />
        <SaveMenu
          onSource={() => saveCode(info, code, baseName)}
          onImage={frame && kind !== 'page' ? (format) => frame.save(format, baseName) : undefined}
        />
        {action}
      </div>
      {failure === undefined ? (
        // Behind another tab it keeps its width, so that it can still be saved as it was drawn.
        <div
          inert={tab !== label}
          className={classes('relative overflow-hidden', isLarge && tab === label && 'min-h-0 flex-1')}
          style={{ height: tab === label ? height : 0 }}
        >
          <div className="h-full" style={{ minHeight: tab === label ? undefined : height }}>
            {borrowed && !runsOwnScripts ? (
              <BorrowedStage frame={borrowed.frame} />
            ) : (
              isLive &&
              content && (
                <Stage
                  title={title ?? label}
                  {...{ content, isLarge, runsScripts, events }}
                  onFrame={setFrame}
                />
              )
            )}
          </div>
        </div>
      ) : (
        <Trouble block={block} reason={failure} onRetry={() => setFailure(undefined)} />
      )}
      {tab === label && warning !== undefined && <Trouble block={block} reason={warning} />}
      {tab === 'Data' && (
        <div className={classes(scrolling, 'space-y-3 p-3')}>
          {chart?.tables.map((table, index) => (
            <DataTable key={index} isBoxed {...table} />
          ))}
        </div>
      )}
      {tab !== 'Source' && <Unseen as="div" read={() => code} />}
      {tab === 'Source' && (
        <div className={classes(scrolling, 'bg-side pt-2.5')}>
          <Source code={code} language={languageOf(info)} />
        </div>
      )}
    </>
  );
}
