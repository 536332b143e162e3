import { request } from '../../state/bridge';
import { useTranscript } from '../../state/transcript';
import { useUi } from '../../state/ui';
import { Marks } from './marks';
import { flatten, startsIn } from './matching';
import { flatTextOf } from './reading';

const FLASH = {
  backgroundColor: ['var(--chosen)', 'transparent'],
  boxShadow: ['0 0 0 8px var(--chosen)', '0 0 0 8px transparent'],
};

/** Leads to the match in a message that a search found: the whole query, or else its longest word. */
export async function spotlight(message: Element, entryId: number, query: string): Promise<void> {
  useUi.setState({ finding: undefined });
  message.animate(FLASH, { duration: 1_500, easing: 'ease-in' });
  const { chatId, opened } = useTranscript.getState();
  const response = await request('chat.passages', { chatId, from: entryId });
  const log = message.closest('[role=log]');
  if (!response.ok || !log?.isConnected || opened !== useTranscript.getState().opened) return;
  const passages = response.value.passages
    .filter((passage) => passage.entryId === entryId)
    .map((passage) => ({ segment: passage.segment, flat: flatTextOf(passage) }));
  const phrase = flatten(query).trim();
  const words = phrase.split(' ').sort((a, b) => b.length - a.length);
  // What matched may not be shown, as a link's address is not. The empty search at the end still unfolds the message.
  for (const sought of [phrase, ...words, '']) {
    const found = passages.find(({ flat }) => flat.includes(sought));
    if (!found) continue;
    const marks = new Marks(log, sought);
    marks.goTo({ entryId, segment: found.segment, nth: 0, count: startsIn(found.flat, sought).length });
    const stop = useTranscript.subscribe((now) => {
      if (now.opened === opened && now.streaming.length === 0) return;
      marks.end();
      stop();
    });
    return;
  }
}
