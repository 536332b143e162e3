import type { ReactNode } from 'react';
import type { ToolSummary } from '#shared/servers/servers';
import { count, countTokens, formatTokens } from '#shared/text/format';
import { useApp } from '../../../state/app';
import { useRequest } from '../../../state/requests';
import { Callout, Placeholder } from '../../../ui/Status';

const LARGEST = 3;
const NAMED = 10;

function listed(items: string[], between = ', '): string {
  return (
    items.slice(0, NAMED).join(between) + (items.length > NAMED ? `, and ${items.length - NAMED} more` : '')
  );
}

function findingsOf(tools: ToolSummary[]): [heading: string, words: string][] {
  const namesOf = (test: (tool: ToolSummary) => boolean): string[] =>
    tools.filter(test).map(({ name }) => name);
  const largest = tools.toSorted((a, b) => b.tokens - a.tokens).slice(0, LARGEST);
  const unlabelled = namesOf(({ labels }) => labels.readOnly !== true && labels.destructive === undefined);
  const undescribed = namesOf(({ description }) => !description?.trim());
  const repaired = tools.flatMap(({ name, repairs }) =>
    repairs.length > 0 ? `${name}: ${repairs.join(', and ')}` : [],
  );
  const total = tools.reduce((sum, { tokens }) => sum + tokens, 0);
  const findings: ([string, string] | false)[] = [
    [
      'Cost',
      `${countTokens(total)} for ${count(tools.length, 'tool')}. The largest: ${largest.map(({ name, tokens }) => `${name} (${formatTokens(tokens)})`).join(', ')}.`,
    ],
    unlabelled.length > 0 && [
      'No labels',
      `${listed(unlabelled)}. Without readOnlyHint or destructiveHint, a tool counts as destructive.`,
    ],
    undescribed.length > 0 && [
      'No description',
      `${listed(undescribed)}. The model has only the name to go by.`,
    ],
    repaired.length > 0 && ['Repaired schemas', `${listed(repaired, '. ')}.`],
  ];
  return findings.filter((finding) => finding !== false);
}

/** For a server's author: what in its tools costs, or may mislead. */
export default function Check({ server }: { server: string }): ReactNode {
  const { value, failure } = useRequest(
    'servers.tools',
    {},
    useApp((state) => state.servers),
  );
  if (failure) return <Callout tone="error">{failure.message}</Callout>;
  if (!value) return <Placeholder loading>Checking…</Placeholder>;
  const findings = findingsOf(value.filter((tool) => tool.server === server));
  return (
    <div
      role="group"
      aria-label={`Check of ${server}`}
      className="flex flex-col gap-1.5 pb-1 text-sm wrap-anywhere"
    >
      {findings.map(([heading, words]) => (
        <p key={heading}>
          <b className="font-medium">{heading}.</b> {words}
        </p>
      ))}
      {findings.length === 1 && (
        <p className="text-muted">Every tool has labels, a description and a schema that needed no repair.</p>
      )}
    </div>
  );
}
