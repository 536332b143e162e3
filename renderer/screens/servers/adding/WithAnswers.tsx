import type { ReactNode } from 'react';
import type { ProposedServer } from '#shared/servers/servers';
import { INPUT_REFERENCE, type SetupValues, valuesOf } from '#shared/servers/setup';
import { Revealed } from '../../../display/content/Revealed';

const HIDDEN = '••••••';

interface Answers {
  server: ProposedServer;
  values: SetupValues;
}

function Answer({ id, server, values }: Answers & { id: string }): ReactNode {
  const field = server.fields.find((one) => one.id === id);
  const given = field ? valuesOf(field, values) : [];
  if (given.length > 0 && field?.kind !== 'secret') return <Revealed text={given.join(' ')} />;
  if (given.length > 0 || server.secrets.includes(id))
    return <span title={`The secret ${id}`}>{HIDDEN}</span>;
  return (
    <span
      title="You fill this in below"
      className="border-muted text-muted rounded border border-dashed px-1"
    >
      <Revealed text={field?.label ?? id} />
    </span>
  );
}

/** Part of a config, with what the person has typed, or a labelled blank, in place of each `${input:…}`. */
export function WithAnswers({ text, ...answers }: Answers & { text: string }): ReactNode {
  // Splitting on a pattern with a group puts each id at an odd position.
  return text
    .split(INPUT_REFERENCE)
    .map((piece, position) =>
      position % 2 === 0 ? (
        <Revealed key={position} text={piece} />
      ) : (
        <Answer key={position} id={piece} {...answers} />
      ),
    );
}
