import type { ReactNode } from 'react';
import { formatDollars, formatTokens } from '#shared/text/format';
import { billOf, type PricedUse, type ReplyUsage } from '#shared/model/spending';

export function usageText({ input, output, cacheRead, cacheWrite, requests, searches }: ReplyUsage): string {
  const cache = [
    cacheRead > 0 && `${formatTokens(cacheRead)} from cache`,
    cacheWrite > 0 && `${formatTokens(cacheWrite)} to cache`,
  ].filter(Boolean);
  const cached = cache.length > 0 ? ` (${cache.join(', ')})` : '';
  const searched = searches ? ` · ${searches} web ${searches === 1 ? 'search' : 'searches'}` : '';
  return `${formatTokens(input + cacheRead + cacheWrite)} in${cached} · ${formatTokens(output)} out${requests > 1 ? ` · ${requests} requests` : ''}${searched}`;
}

function whatIsMissing({ rates, modelName, cacheRead }: PricedUse): string {
  if (Object.keys(rates).length === 0) return `Leaves out ${modelName}, which has no known price.`;
  return cacheRead > 0 && rates.cacheRead === undefined
    ? `Leaves out cache reads of ${modelName}, which have no known price.`
    : `Leaves out tokens of ${modelName} that have no known price, or were not reported.`;
}

interface AmountProps {
  uses: PricedUse[];
  /** The first line of the tooltip. */
  detail: string;
  /** Shown instead where nothing has a price. */
  otherwise?: ReactNode;
}

/** A sum of money, with a plus if the true sum is higher. Its tooltip says how it was worked out. */
export function Amount({ uses, detail, otherwise }: AmountProps): ReactNode {
  const { dollars, unpriced } = billOf(uses);
  if (dollars === undefined) return otherwise;
  const gaps = unpriced.map(whatIsMissing);
  const tooltip = [...new Set([detail, ...uses.flatMap(({ basis }) => basis ?? []), ...gaps])].join('\n');
  return (
    <span className="relative tabular-nums" title={tooltip}>
      <span>
        {formatDollars(dollars)}
        {gaps.length > 0 && '+'}
      </span>
      <span className="sr-only select-none"> {[detail, ...gaps].join(' ')}</span>
    </span>
  );
}
