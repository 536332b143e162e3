import { Fragment, type ReactNode } from 'react';
import type { Approval, Question } from '#shared/chat/questions';
import { CallArguments } from '../../../display/arguments/CallArguments';
import { outline } from '../../../display/arguments/outline';
import { Strangers } from '../../../display/arguments/Strangers';
import { Revealed } from '../../../display/content/Revealed';
import { addToDraft } from '../answer';

export type Waiting = Question<Approval>;

const MOST_COLUMNS = 5;
const CELL = 'py-1.5 pr-3 text-left align-top wrap-anywhere';

/** A call with an address that the person did not give starts unticked, so that it cannot slip through among the others. */
export const isTicked = ({ draft, body }: Waiting): boolean =>
  typeof draft?.ticked === 'boolean'
    ? draft.ticked
    : body.strangers.length === 0 || body.labels.openWorld === false;

const isShort = (value: unknown): boolean =>
  (typeof value !== 'object' || value === null) &&
  !(typeof value === 'string' && (value.length > 200 || value.includes('\n')));

/** One column for each argument, if all are short and none is a file's text. Otherwise each call is shown in full. */
function columnsOf(questions: Waiting[]): string[] | undefined {
  const values = questions.flatMap(({ body }) => Object.entries(body.arguments));
  const names = [...new Set(values.map(([name]) => name))];
  const mayWrite =
    names.some((name) => /path|file/i.test(name)) &&
    names.length > 1 &&
    questions.some(({ body }) => !body.labels.readOnly);
  return names.length <= MOST_COLUMNS && !mayWrite && values.every(([, value]) => isShort(value))
    ? names
    : undefined;
}

function Cell({ args, name }: { args: Approval['arguments']; name: string }): ReactNode {
  const [item] = Object.hasOwn(args, name) ? outline({ [name]: args[name] }) : [];
  return <td className={CELL}>{item && 'text' in item && <Revealed text={item.text} />}</td>;
}

/** Calls that wait together, with a tick for each, and every argument in sight. */
export function CallTable({
  questions,
  isMixed,
  offersJson,
}: {
  questions: Waiting[];
  isMixed: boolean;
  offersJson: boolean;
}): ReactNode {
  const columns = offersJson ? undefined : columnsOf(questions);
  return (
    <table aria-label="Calls" className="w-full border-collapse">
      <thead className={columns ? 'text-muted text-sm' : 'sr-only'}>
        <tr>
          <th className="w-7">
            <span className="sr-only">Allow</span>
          </th>
          {[...(isMixed ? ['Tool'] : []), ...(columns ?? ['Arguments'])].map((name, index) => (
            <th key={index} className={`${CELL} font-normal whitespace-nowrap`}>
              <Revealed text={name} />
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {questions.map((question, index) => {
          const { id, chatId, server, body } = question;
          return (
            <Fragment key={id}>
              <tr className="border-t">
                <td className="w-7 py-2.5 align-top">
                  <input
                    type="checkbox"
                    aria-label={`Allow call ${index + 1}`}
                    checked={isTicked(question)}
                    onChange={({ target }) => addToDraft(id, { ticked: target.checked })}
                    className="block"
                  />
                </td>
                {isMixed && (
                  <td className={`${CELL} w-40`}>
                    <Revealed text={body.title ?? body.tool} />{' '}
                    <span className="text-muted text-sm">
                      <Revealed text={server} />
                    </span>
                  </td>
                )}
                {columns ? (
                  columns.map((name) => <Cell key={name} args={body.arguments} name={name} />)
                ) : (
                  <td className="max-w-0 py-1.5">
                    <CallArguments question={question} offersJson={offersJson} />
                  </td>
                )}
              </tr>
              {columns && body.strangers.length > 0 && (
                <tr>
                  <td />
                  <td colSpan={columns.length + 1} className="pb-1.5">
                    <Strangers chatId={chatId} strangers={body.strangers} />
                  </td>
                </tr>
              )}
            </Fragment>
          );
        })}
      </tbody>
    </table>
  );
}
