// A search of old chats copies their words into the chat that asked. Those copies must go when their source is erased.
import type { Call } from '#shared/chat/calls';
import type { BlobId } from '#shared/content/content';
import type { Blobs } from './blobs';
import type { Calls } from './calls';
import type { Entries } from './entries/entries';
import type { EntryBody } from './entries/entry';

const ERASED = 'This result quoted a chat that has since been deleted, so it has been erased.';
const BLOCKS = [{ type: 'text' as const, text: ERASED }];

function blobsOf({ outcome }: Call): BlobId[] {
  const held = [...(outcome?.parts ?? []), ...(outcome?.blocks ?? [])].map((one) =>
    'blob' in one ? one.blob : undefined,
  );
  return [outcome?.raw, outcome?.overflow?.text, ...held].filter((blob) => blob !== undefined);
}

/** Safe to do twice. Each call's row is changed last, so an exit midway leaves it to be found again. */
export function eraseRecollections(
  { calls, entries, blobs }: { calls: Calls; entries: Entries; blobs: Blobs },
  chatIds: string[],
): void {
  const without = (body: EntryBody): EntryBody => {
    if (body.kind !== 'results') return body;
    const results = body.results.map((result) =>
      result.borrowings?.some((from) => 'chat' in from && chatIds.includes(from.chat))
        ? { ...result, blocks: BLOCKS }
        : result,
    );
    return { ...body, results };
  };
  for (const call of calls.recalling(chatIds)) {
    for (const blob of blobsOf(call)) blobs.remove(blob);
    entries.redact(call.chatId, call.entryId, without);
    const parts = [{ kind: 'text' as const, text: ERASED, length: ERASED.length }];
    calls.save({
      ...call,
      outcome: { isError: false, parts, blocks: BLOCKS, tokens: 0, fullTokens: 0, warnings: [] },
    });
  }
}
