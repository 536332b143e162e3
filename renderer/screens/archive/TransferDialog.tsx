import type { ReactNode } from 'react';
import type { Skipped, Transfer } from '#shared/chat/archive';
import { count, formatNumber } from '#shared/text/format';
import { useApp } from '../../state/app';
import { act } from '../../state/bridge';
import { closeOverlay } from '../../state/ui';
import { Button } from '../../ui/Button';
import { Fold } from '../../ui/Fold';
import { Body, Footer, Modal, Spacer } from '../../ui/Modal';
import { Callout } from '../../ui/Status';
import { Proposal } from '../projects/Proposal';
import { headingOf, startTransfer } from './actions';

function summaryOf({ kind, state, chats, projects, grown, unchanged, notes }: Transfer): string {
  const moved = count(chats, 'chat') + (projects > 0 ? ` and ${count(projects, 'project')}` : '');
  if (kind === 'export')
    return state === 'running' || state === 'done' ? `Exported ${moved}.` : 'Nothing was saved.';
  const sentences = [
    chats + projects > 0 || state === 'running' ? `Imported ${moved}.` : 'No chats were added.',
    grown > 0 && `${count(grown, 'chat')} gained messages.`,
    unchanged > 0 && `${count(unchanged, 'chat')} ${unchanged === 1 ? 'was' : 'were'} here already.`,
    notes > 0 && `${count(notes, 'note')} will be used once you agree, under Memory in Settings.`,
    state === 'cancelled' && 'Import the same file again to get the rest.',
  ];
  return sentences.filter(Boolean).join(' ');
}

function SkippedGroup({ reason, count: total, names }: Skipped): ReactNode {
  return (
    <Fold heading={`${reason} (${formatNumber(total)})`} initiallyOpen={total <= 3}>
      <ul className="text-muted mt-0.5 pl-4.5 wrap-anywhere">
        {names.map((name, position) => (
          <li key={position}>{name}</li>
        ))}
        {total > names.length && <li>and {formatNumber(total - names.length)} more</li>}
      </ul>
    </Fold>
  );
}

export default function TransferDialog(): ReactNode {
  const transfer = useApp((state) => state.transfer);
  const projects = useApp((state) => state.projects);
  if (!transfer) return null;
  const { kind, state, progress, failure, awaiting, skipped } = transfer;
  const isRunning = state === 'running';
  const dismiss = (): void => {
    closeOverlay();
    act('archive.dismiss', {});
  };
  return (
    <Modal label={headingOf(transfer)}>
      <Body>
        {isRunning && (
          <progress
            aria-label="Progress"
            value={progress}
            className="[&::-webkit-progress-bar]:bg-sunken h-1.5 w-full overflow-hidden rounded-full [&::-webkit-progress-value]:bg-current"
          />
        )}
        {failure && <Callout tone="error">{failure}</Callout>}
        <p role="status" aria-busy={isRunning}>
          {summaryOf(transfer)}
        </p>
        {projects.map(
          (project) => awaiting.includes(project.id) && <Proposal key={project.id} project={project} />,
        )}
        {!isRunning && skipped.length > 0 && (
          <section className="flex flex-col gap-1.5 text-sm">
            <h3 className="font-semibold">Skipped</h3>
            {skipped.map((group) => (
              <SkippedGroup key={group.reason} {...group} />
            ))}
          </section>
        )}
      </Body>
      <Footer>
        <Spacer />
        {isRunning && <Button onClick={() => act('archive.cancel', {})}>Cancel</Button>}
        {state === 'failed' && <Button onClick={() => startTransfer(kind)}>Choose another file</Button>}
        <Button look="primary" data-autofocus onClick={isRunning ? closeOverlay : dismiss}>
          {isRunning ? 'Keep working' : 'Done'}
        </Button>
      </Footer>
    </Modal>
  );
}
