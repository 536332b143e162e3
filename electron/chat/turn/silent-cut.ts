import type { Notice } from '#shared/chat/chat';
import { formatTokens } from '#shared/text/format';
import { totalUsage, type Usage } from '#shared/model/spending';
import { BYTES_PER_TOKEN } from '#shared/text/text-tokens';
import { blockTokens } from '../../content/tokens';
import { whySentAsText } from '../../model/api/blocks';
import type { ModelTraits } from '../../model/traits';
import { carriersOf, type Path } from '../../store/entries/entry';
import { inputOf } from '../request/cost';
import { mediaIn, sinceSummary } from '../request/history';

/** The least and the most that a tokenizer makes of ordinary text, as shares of the estimate. The most is a token a byte. */
const LEAST_SHARE = 0.25;
const MOST_SHARE = BYTES_PER_TOKEN;
const SMALLEST_WINDOW = 2_048;
/** A request that was cut to size ends within this many tokens of the window. */
const BRIM = 8;

/** Models count an image in very different ways, so media prove nothing. */
const mediaTokens = (entries: Path, model: ModelTraits): number =>
  blockTokens(mediaIn(entries.flatMap(carriersOf)).filter((block) => !whySentAsText(block, model)));

/**
 * Ollama reads what fits and drops the rest without a word: the start of a long message, or whole old ones. Only the
 * usage gives that away, by filling the window to the brim, or by being less than the whole request could have counted.
 */
export function wasInputCut(usage: Usage, estimate: number, model: ModelTraits, path: Path): boolean {
  const read = inputOf(usage);
  const { claude, servedWindow } = model;
  if (claude || read === 0) return false;
  if (servedWindow && Math.abs(read - servedWindow) <= BRIM) return true;

  const visible = sinceSummary(path);
  const whole = visible.findLast(
    (entry) => entry.kind === 'assistant' && entry.model === model.id && !entry.inputWasCut,
  );
  if (!servedWindow || whole?.kind !== 'assistant' || !whole.usage || !whole.estimatedInput) {
    const least = LEAST_SHARE * (estimate - mediaTokens(visible, model));
    return least > (servedWindow ?? SMALLEST_WINDOW) && read < least;
  }
  const before = inputOf(whole.usage);
  const added = estimate - whole.estimatedInput;
  const addedText =
    added -
    mediaTokens(
      visible.filter(({ id }) => id > whole.id),
      model,
    );
  // Many templates drop a turn's thinking once the turn is over.
  const thought = (whole.turnUses ? totalUsage(whole.turnUses) : whole.usage).output - whole.usage.output;
  const least = before - thought + addedText * (addedText > 0 ? LEAST_SHARE : MOST_SHARE);
  return before + MOST_SHARE * added > servedWindow && read < least;
}

export function cutNotice(usage: Usage, { speaker, windowAdvice = '' }: ModelTraits): Notice {
  const text = `${speaker} read only ${formatTokens(inputOf(usage))} tokens of this chat. Its server cut off the rest, so the reply may miss something. ${windowAdvice}`;
  return { kind: 'notice', tone: 'error', text: text.trim(), remedies: ['compact'] };
}
