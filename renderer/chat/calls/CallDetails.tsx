import { Paperclip } from 'lucide-react';
import type { ReactNode } from 'react';
import { asString } from '#shared/json/json';
import { RUN_TOOL } from '#shared/scripts/script';
import { type Call, isScripted } from '#shared/chat/calls';
import { type Block, blobUrl } from '#shared/content/content';
import { count } from '#shared/text/format';
import { CodeBlock } from '../../display/code/CodeBlock';
import { Arguments } from '../../display/arguments/Arguments';
import { LongText } from '../../display/content/LongText';
import { Parts } from '../../display/content/Parts';
import { useSpeaker } from '../../state/app';
import { act } from '../../state/bridge';
import { openOverlay, showScreen } from '../../state/ui';
import { Button } from '../../ui/Button';
import { Fold } from '../../ui/Fold';
import { Thumbnail } from '../../display/image-viewer/Thumbnail';
import { titleOf } from './call-words';

function Titled({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="flex min-w-0 flex-col gap-1.5">
      <p className="text-muted text-xs font-semibold">{title}</p>
      {children}
    </div>
  );
}

function SentBlock({ block }: { block: Block }): ReactNode {
  if (block.type === 'text') return <LongText start={block.text} name="result" />;
  if (block.type === 'stored-text') return <LongText blob={block.blob} name="result" />;
  if (block.type === 'pdf') return <p className="well">A PDF of {count(block.pages, 'page')}</p>;
  const { blob, mediaType: mimeType } = block;
  return (
    <Thumbnail
      small
      image={{ url: blobUrl(blob, mimeType), name: 'As the model received it', blob, mimeType }}
    />
  );
}

export function CallDetails({ call, decidedBy }: { call: Call; decidedBy?: string }): ReactNode {
  const { outcome, origin, chatId, id: callId } = call;
  const speaker = useSpeaker();
  const code = call.tool === RUN_TOOL && !call.server ? asString(call.arguments.code) : undefined;
  const isForClaude = origin === 'model' && !isScripted(call);
  const attachResult = (): void => {
    act('draft.attachResult', { chatId, callId });
    showScreen('chat');
  };
  return (
    <div className="flex flex-col gap-3 border-t p-3">
      {code === undefined ? (
        <Titled title={call.edited ? 'Arguments, as you edited them' : 'Arguments'}>
          <div className="*:max-h-96">
            <Arguments values={call.arguments} />
          </div>
        </Titled>
      ) : (
        <div className="*:max-h-96 *:overflow-y-auto">
          <CodeBlock code={code} info="javascript" />
        </div>
      )}
      {outcome && (
        <Titled title={outcome.isError ? 'Error' : code === undefined ? 'Result' : 'Output'}>
          {outcome.parts.length > 0 ? (
            <Parts parts={outcome.parts} />
          ) : (
            <p className="well text-muted">No output</p>
          )}
        </Titled>
      )}
      {outcome?.raw && code === undefined && !outcome.skill && (
        <Fold
          heading={
            <span className="text-muted text-sm">
              {isForClaude ? 'Compare what was sent and received' : 'What the server sent'}
            </span>
          }
        >
          <div className="mt-2 grid gap-3 @lg:auto-cols-fr @lg:grid-flow-col">
            <Titled title="Server sent">
              <LongText blob={outcome.raw} name={`${call.tool}.json`} />
            </Titled>
            {isForClaude && (
              <Titled title={`${speaker} received`}>
                {outcome.blocks.slice(0, 200).map((block, index) => (
                  <SentBlock key={index} block={block} />
                ))}
              </Titled>
            )}
          </div>
        </Fold>
      )}
      <div className="text-muted flex items-center justify-between gap-3 text-sm empty:hidden">
        {(decidedBy ?? origin === 'person') && (
          <span className="min-w-0 wrap-anywhere">
            {[decidedBy, origin === 'person' && `${speaker} sees this only if you attach it`]
              .filter(Boolean)
              .join(' · ')}
          </span>
        )}
        {code !== undefined && call.state === 'done' && (
          <Button
            small
            className="text-ink"
            onClick={() =>
              openOverlay({ kind: 'save-skill', title: titleOf(call), text: code, isScript: true })
            }
          >
            Save as skill
          </Button>
        )}
        {origin === 'person' && outcome?.raw && (
          <Button small icon={Paperclip} className="text-ink" onClick={attachResult}>
            Attach result
          </Button>
        )}
      </div>
    </div>
  );
}
