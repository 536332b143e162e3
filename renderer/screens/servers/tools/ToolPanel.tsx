import { Play, RotateCw } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { type Call, isOpen } from '#shared/chat/calls';
import { stringifyJson } from '#shared/json/exact-json';
import { defaultDraft, fieldsOf } from '#shared/forms/form';
import type { ToolSummary } from '#shared/servers/servers';
import { decidedBy, factsOf, reasonOf } from '../../../chat/calls/call-words';
import { Labels } from '../../../display/content/Labels';
import { LongText, PlainPage } from '../../../display/content/LongText';
import { Parts } from '../../../display/content/Parts';
import { Fields, useForm } from '../../../ui/forms/Fields';
import { act } from '../../../state/bridge';
import { changeRun, runKey, useToolRuns } from '../../../state/tool-runs';
import { Button } from '../../../ui/Button';
import { Fold } from '../../../ui/Fold';
import { Callout, Spinner } from '../../../ui/Status';

function Schema({ title, schema }: { title: string; schema: unknown }): ReactNode {
  return (
    <div role="group" aria-label={title} className="flex min-w-0 flex-col gap-1 [&_pre]:max-h-52">
      <p className="text-muted text-xs font-semibold">{title}</p>
      {schema === undefined ? (
        <p className="well text-muted">None declared</p>
      ) : (
        <PlainPage text={stringifyJson(schema, 2)} />
      )}
    </div>
  );
}

function wordsFor(call: Call): string {
  const { state, progress } = call;
  if (state === 'asking') return 'Waiting for you';
  if (!isOpen(call))
    return [factsOf({ ...call, title: undefined }), decidedBy(call)?.long].filter(Boolean).join(' · ');
  const figures = [progress?.progress, progress?.total].filter((figure) => figure !== undefined).join(' of ');
  return ['Running', figures, progress?.message].filter(Boolean).join(' · ');
}

function Result({ call }: { call: Call }): ReactNode {
  const { outcome, state, tool } = call;
  const element = useRef<HTMLDivElement>(null);
  const ended = !isOpen(call);
  const wasEnded = useRef(ended);
  // A result that has just come is brought into sight, and an old one is not.
  useEffect(() => {
    if (ended && !wasEnded.current) element.current?.scrollIntoView({ block: 'nearest' });
  }, [ended]);
  if (!outcome) return null;
  return (
    <div ref={element} role="group" aria-label={`Result of ${tool}`} className="flex min-w-0 flex-col gap-2">
      {outcome.raw ? (
        <>
          <p className="text-muted text-xs font-semibold">
            {outcome.isError ? <span className="text-danger">Error</span> : 'Result'}
          </p>
          {outcome.warnings.map((warning) => (
            <Callout key={warning} tone="warning">
              {warning}
            </Callout>
          ))}
          {outcome.parts.length > 0 ? (
            <Parts parts={outcome.parts} />
          ) : (
            <p className="well text-muted">No output</p>
          )}
          <Fold heading={<span className="text-muted">What the server sent</span>}>
            <LongText blob={outcome.raw} name={`${tool}.json`} />
          </Fold>
        </>
      ) : (
        <Callout tone={state === 'failed' ? 'error' : 'info'}>{reasonOf(call)}</Callout>
      )}
    </div>
  );
}

export function ToolPanel({ tool }: { tool: ToolSummary }): ReactNode {
  const { server, name, declared } = tool;
  const key = runKey(server, name);
  const { draft, call } = useToolRuns((runs) => runs[key]) ?? {};
  const fields = fieldsOf(tool.inputSchema);
  const form = useForm(fields, { ...defaultDraft(fields), ...draft }, (typed) =>
    changeRun(key, { draft: typed }),
  );
  const running = call && isOpen(call);
  const run = form.whenValid((values) => {
    if (!running) act('servers.runTool', { server, tool: name, arguments: values });
  });
  return (
    <div className="@container flex flex-col gap-3 pt-2 pb-1">
      <Labels labels={tool.labels} />
      <form noValidate aria-label={`Run ${name}`} onSubmit={run} className="flex flex-col gap-3">
        <Fields form={form} />
        <div className="flex items-center gap-2">
          {/* Not `disabled`, which would drop the keyboard's focus at each run. */}
          <Button
            small
            type="submit"
            look="primary"
            icon={call ? RotateCw : Play}
            aria-disabled={running}
            className="aria-disabled:opacity-40!"
          >
            {call ? 'Run again' : 'Run'}
          </Button>
          {running && (
            <>
              <Button small onClick={() => act('call.cancel', { callId: call.id })}>
                Cancel call
              </Button>
              <Spinner />
            </>
          )}
          <p role="status" className="text-muted min-w-0 wrap-anywhere">
            {call && wordsFor(call)}
          </p>
        </div>
      </form>
      {call && <Result key={call.id} call={call} />}
      <div className="grid gap-3 @lg:grid-cols-2">
        <Schema title="Input schema" schema={declared.input} />
        <Schema title="Output schema" schema={declared.output} />
      </div>
    </div>
  );
}
