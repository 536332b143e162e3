import type { PromptExpansion, UserMessage } from '#shared/chat/chat';
import { truncate } from '#shared/text/format';

const TITLE_CHARS = 60;
/** A first sentence shorter than this is a greeting, or says too little. */
const SHORTEST_SENTENCE = 16;

/** Made here from the first message, so that a title is there at once. */
export function titleOf(first: UserMessage | PromptExpansion): string {
  const words =
    first.kind === 'prompt'
      ? [first.name, ...Object.values(first.arguments)].join(' ')
      : first.text.trim() || (first.attachments[0]?.name ?? '');
  const plain = words
    .slice(0, 10 * TITLE_CHARS)
    .toWellFormed()
    .replace(/^(#+ |> |```\w*)|`|\*\*/gm, '')
    .trim();
  const end = plain.slice(SHORTEST_SENTENCE).search(/\.\s|\n|(?<=[?!。？！])/);
  const sentence = (end < 0 ? plain : plain.slice(0, SHORTEST_SENTENCE + end)).replace(/\s+/g, ' ').trim();
  return sentence.length <= TITLE_CHARS
    ? sentence
    : truncate(sentence, TITLE_CHARS).replace(/[,;:]? \S{0,15}…$/, '…');
}
