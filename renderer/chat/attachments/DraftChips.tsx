import { RotateCw, X } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import type { ChipSummary } from '#shared/content/content';
import { useApp, useChatId } from '../../state/app';
import { act, request } from '../../state/bridge';
import { saveDraft, setDraft } from '../../state/draft';
import { showFailure, showScreen } from '../../state/ui';
import { IconButton } from '../../ui/Button';
import { Spinner } from '../../ui/Status';
import { usePinsAsOne } from './use-pins-as-one';
import { Chip } from './Chip';
import { ChipNote } from './ChipNote';
import { lossOf } from './losses';
import { ReadAsButton } from './ReadAsButton';

function DraftChip({ chip }: { chip: ChipSummary }): ReactNode {
  const chatId = useChatId();
  const target = { chatId, chipId: chip.id };
  const remove = async (): Promise<void> => {
    saveDraft();
    const response = await request('draft.remove', target);
    if (!response.ok) {
      showFailure(response.failure);
      return;
    }
    if (chip.source.kind === 'resource') setDraft(response.value);
    showScreen('chat');
  };
  return (
    <Chip
      name={chip.name}
      source={chip.source}
      attachment={chip.state === 'ready' ? chip.attachment : undefined}
      failed={chip.state === 'failed'}
    >
      {chip.state === 'reading' && <Spinner />}
      {chip.state === 'unread' && (
        <button
          type="button"
          title="It will be read when you send. Read it now to see what it costs."
          onClick={() => act('draft.read', target)}
          className="text-muted shrink-0 rounded hover:underline"
        >
          read now
        </button>
      )}
      <ReadAsButton chip={chip} />
      {chip.state === 'ready' && (chip.attachment.wholeTokens !== undefined || chip.choices?.whole) && (
        <button
          type="button"
          onClick={() => act('draft.read', { ...target, choices: { whole: !chip.choices?.whole } })}
          className="text-muted shrink-0 rounded underline underline-offset-2"
        >
          {chip.choices?.whole ? 'Use an outline' : 'Use every row'}
        </button>
      )}
      {chip.state === 'failed' && (
        <IconButton
          label={`Read ${chip.name} again`}
          icon={RotateCw}
          className="-mr-1.5"
          onClick={() => act('draft.read', target)}
        />
      )}
      <IconButton label={`Remove ${chip.name}`} icon={X} className="-mr-1.5" onClick={() => void remove()} />
    </Chip>
  );
}

const troubleOf = (chip: ChipSummary): string | undefined =>
  chip.state === 'failed' ? chip.reason : lossOf(chip);

const hasCaution = (chip: ChipSummary): boolean =>
  chip.state === 'ready' && Boolean(chip.attachment.hasCaution);

const urgencyOf = (chip: ChipSummary): number => (troubleOf(chip) ? 2 : Number(hasCaution(chip)));

/** Memoised, so that typing in the composer does not render every chip again. */
export const DraftChips = memo(function DraftChips(): ReactNode {
  const chips = useApp((state) => state.chat.chips);
  // Those in trouble come first, and their reasons have room of their own, so that many healthy files cannot hide them.
  const sorted = chips.toSorted((a, b) => urgencyOf(b) - urgencyOf(a));
  const pins = usePinsAsOne(sorted, (chip) => (chip.state === 'ready' ? chip.attachment : undefined));
  if (chips.length === 0) return null;
  const noted = pins.shown.filter(
    (chip) => troubleOf(chip) ?? (chip.state === 'ready' && chip.attachment.remark),
  );
  return (
    <div className="px-3 pt-3">
      <ul aria-label="Attachments" className="flex max-h-28 flex-wrap gap-1.5 overflow-y-auto">
        {pins.chip}
        {pins.shown.map((chip) => (
          <DraftChip key={chip.id} chip={chip} />
        ))}
      </ul>
      <div tabIndex={noted.length > 3 ? 0 : undefined} className="max-h-28 overflow-y-auto">
        {noted.map((chip) => (
          <ChipNote key={chip.id} chip={chip} />
        ))}
      </div>
    </div>
  );
});
