import type { ReactNode } from 'react';
import { checkAddress } from '#shared/network/address-check';
import { Callout } from '../../ui/Status';

/** An address that a server wants opened: whole, with its domain emphasised and whatever is suspect about it. */
export default function CheckedAddress({ url }: { url: string }): ReactNode {
  const {
    pieces: [before, domain, after],
    warnings,
  } = checkAddress(url);
  return (
    <>
      <p className="well text-muted py-2.5 text-sm">
        {before}
        <strong className="text-ink font-bold">{domain}</strong>
        {after}
      </p>
      {warnings.map((warning) => (
        <Callout key={warning} tone="warning">
          {warning}
        </Callout>
      ))}
    </>
  );
}
