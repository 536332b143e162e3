import type { ReactNode } from 'react';
import { count } from '#shared/text/format';
import { Difference } from '../../display/difference/Difference';
import { Button } from '../../ui/Button';
import { Body, Footer, Spacer } from '../../ui/Modal';
import { Callout } from '../../ui/Status';
import { Dialog } from './Dialog';
import { FileName } from './FileName';
import { Review } from './Review';
import { type Asking, useChanges } from './state';
import { aboutUncovered, countFiles } from './words';

type Of<Kind> = Extract<Asking, { kind: Kind }>;

function Conflicts({ selection, conflicts, settle }: Of<'conflicts'>): ReactNode {
  const canMerge = conflicts.some(({ mergedLines }) => mergedLines);
  const label = canMerge ? 'Keep the other changes?' : `Overwrite ${count(conflicts.length, 'file')}?`;
  return (
    <Dialog label={label} wide onClose={() => settle()}>
      <Body>
        <p>This {selection.direction} would also replace other work. Nothing has been touched yet.</p>
        {conflicts.map(({ path, reason, lines, mergedLines }) => (
          <section key={path} className="flex flex-col gap-1.5">
            <FileName path={path} />
            <p className="text-muted text-sm">
              {reason}{' '}
              {canMerge && `Keeping the other changes ${mergedLines ? 'does this:' : 'skips this file.'}`}
            </p>
            {mergedLines && <Difference lines={mergedLines} />}
            <p className="text-muted text-sm">
              {lines?.length ? 'Overwriting does this:' : 'There is no difference to show as text.'}
            </p>
            {lines && lines.length > 0 && <Difference lines={lines} />}
          </section>
        ))}
      </Body>
      <Footer>
        <Button data-autofocus onClick={() => settle()}>
          Cancel
        </Button>
        <Spacer />
        <Button onClick={() => settle('skip')}>
          Skip {conflicts.length > 1 ? 'these files' : 'this file'}
        </Button>
        <Button
          look={canMerge ? undefined : 'danger'}
          onClick={() => settle(conflicts.map(({ token }) => token))}
        >
          Overwrite
        </Button>
        {canMerge && (
          <Button look="primary" onClick={() => settle('merge')}>
            Keep the other changes
          </Button>
        )}
      </Footer>
    </Dialog>
  );
}

function Refusals({ selection, refused, failure, settle }: Of<'refused'>): ReactNode {
  return (
    <Dialog label={`Not everything was ${selection.direction}ne`} onClose={settle}>
      <Body>
        {failure && <Callout tone="error">{failure.message}</Callout>}
        {refused.map(({ path, reason }) => (
          <div key={path}>
            <FileName path={path} />
            <p className="text-muted text-sm wrap-anywhere">{reason}</p>
          </div>
        ))}
      </Body>
      <Footer>
        <Spacer />
        <Button data-autofocus look="primary" onClick={settle}>
          Done
        </Button>
      </Footer>
    </Dialog>
  );
}

function Rewind({ changes: { files, uncovered }, settle }: Of<'rewind'>): ReactNode {
  return (
    <Dialog label="Undo the changes too?" onClose={() => settle()}>
      <Body>
        <p>The chat goes back to before {countFiles(files)} changed.</p>
        {files.map(({ path, obstacle }) => (
          <div key={path}>
            <FileName path={path} />
            {obstacle && <p className="text-muted text-sm">This can’t be undone. {obstacle}</p>}
          </div>
        ))}
        {uncovered.length > 0 && <p className="text-muted text-sm">{aboutUncovered(uncovered)}</p>}
      </Body>
      <Footer>
        <Button data-autofocus onClick={() => settle()}>
          Cancel
        </Button>
        <Spacer />
        <Button onClick={() => settle(false)}>Keep changes</Button>
        <Button
          look="primary"
          disabled={files.every(({ obstacle }) => obstacle)}
          onClick={() => settle(true)}
        >
          Undo changes
        </Button>
      </Footer>
    </Dialog>
  );
}

export function ChangeDialogs(): ReactNode {
  const { review, asking } = useChanges();
  return (
    <>
      {review && <Review {...review} />}
      {asking?.kind === 'conflicts' && <Conflicts {...asking} />}
      {asking?.kind === 'refused' && <Refusals {...asking} />}
      {asking?.kind === 'rewind' && <Rewind {...asking} />}
    </>
  );
}
