import type { ReactNode } from 'react';
import type { Stranger } from '#shared/chat/addresses';
import { count } from '#shared/text/format';
import { openChat } from '../../state/commands';
import { Fold } from '../../ui/Fold';
import { Revealed } from '../content/Revealed';

const MOST_IN_SIGHT = 3;

function Mark({ chatId, stranger: { text, source } }: { chatId?: string; stranger: Stranger }): ReactNode {
  const place = source && <Revealed text={source.name} />;
  return (
    <p className="text-tool font-sans text-sm wrap-anywhere">
      You didn’t give <b className="font-semibold">{text}</b>.{' '}
      {source ? 'It first appears in ' : 'It appears nowhere earlier in this chat'}
      {chatId && source?.entryId ? (
        <button
          type="button"
          className="rounded underline"
          onClick={() => openChat(chatId, { entryId: source.entryId, words: text })}
        >
          {place}
        </button>
      ) : (
        place
      )}
      .
    </p>
  );
}

/** The addresses and hosts in a call that the person did not give, each with where it came from. */
export function Strangers({
  chatId,
  strangers = [],
}: {
  chatId?: string;
  strangers?: Stranger[];
}): ReactNode {
  const marks = strangers.map((stranger) => <Mark key={stranger.text} chatId={chatId} stranger={stranger} />);
  if (marks.length <= MOST_IN_SIGHT) return marks;
  return (
    <>
      {marks.slice(0, MOST_IN_SIGHT - 1)}
      <Fold
        heading={
          <span className="text-tool font-sans text-sm">
            {count(marks.length - MOST_IN_SIGHT + 1, 'other')} that you didn’t give
          </span>
        }
      >
        {marks.slice(MOST_IN_SIGHT - 1)}
      </Fold>
    </>
  );
}
