import type { ReactNode } from 'react';
import type { BundleFacts } from '#shared/servers/bundles';
import { count, truncate } from '#shared/text/format';
import { Revealed } from '../../../display/content/Revealed';
import { Callout } from '../../../ui/Status';

const SIGNATURES = {
  none: 'Not signed, so nothing proves who made it.',
  unchecked: 'It carries a signature that Trefoil cannot verify, so nothing proves who made it.',
  unknown: 'Unknown, since Claude Desktop has already unpacked it.',
};

/** What a bundle says of itself, at the top of its review. */
export function AboutBundle({ bundle }: { bundle: BundleFacts }): ReactNode {
  const { title, version, author, description, tools, toolCount, runtime, signature, replaces } = bundle;
  return (
    <>
      <p className="font-medium wrap-anywhere">
        <Revealed text={truncate(title, 200)} /> <span className="text-muted font-normal">{version}</span>
      </p>
      {description && <p className="wrap-anywhere">{truncate(description, 600)}</p>}
      <dl className="[&>dt]:text-muted grid grid-cols-[auto_1fr] gap-x-4 gap-y-1 text-sm wrap-anywhere [&>dt]:whitespace-nowrap">
        <dt>Author</dt>
        <dd>
          <Revealed text={truncate(author, 200)} />
        </dd>
        <dt>Signature</dt>
        <dd>{SIGNATURES[signature]}</dd>
        <dt>Runs on</dt>
        <dd>{runtime}</dd>
        <dt>Tools</dt>
        <dd>
          {tools.length === 0 && 'None are listed.'}
          {tools.map((tool, index) => (
            <span key={index} title={tool.description}>
              {index > 0 && ', '}
              {truncate(tool.name, 200)}
            </span>
          ))}
          {toolCount > tools.length && `, and ${count(toolCount - tools.length, 'other')}`}
        </dd>
      </dl>
      {replaces !== undefined && (
        <Callout tone="warning">
          It replaces version {replaces}, and gets its data, settings and secrets.
        </Callout>
      )}
    </>
  );
}
