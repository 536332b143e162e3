import type { ReactNode } from 'react';
import { billOf, type PricedUse, totalUsage } from '#shared/model/spending';
import { Amount, usageText } from '../../chat/spending/Amount';
import { useApp } from '../../state/app';
import { useRequest } from '../../state/requests';
import { EmptyList, Section } from '../../ui/Screen';
import { Callout } from '../../ui/Status';

const dollarsOf = (use: PricedUse): number => billOf([use]).dollars ?? -1;

function Cost({ uses }: { uses: PricedUse[] }): ReactNode {
  const otherwise = <span className="text-muted font-normal">No price</span>;
  return (
    <td className="px-3 py-1.5 text-right whitespace-nowrap">
      <Amount
        uses={uses}

        detail={usageText(totalUsage(uses))}
        otherwise={otherwise}
      />
    </td>
  );
}

function Table({ uses }: { uses: PricedUse[] }): ReactNode {
  const costliestFirst = uses.toSorted((a, b) => dollarsOf(b) - dollarsOf(a));
  return (
    <div className="rounded-lg border">
      <table aria-label="This month" className="w-full text-left text-sm">
        {[...Map.groupBy(costliestFirst, ({ provider }) => provider)].map(([provider, own]) => (
          <tbody key={provider} className="border-b">
            <tr className="font-medium">
              <th scope="rowgroup" colSpan={2} className="px-3 py-1.5 font-medium wrap-anywhere">
                {own[0]?.providerLabel}
              </th>
              <Cost uses={own} />
            </tr>
            {own.map((use) => (
              <tr key={use.model} className="text-muted">
                <th scope="row" title={use.model} className="py-1.5 pl-6 font-normal wrap-anywhere">
                  {use.modelName}
                </th>
                <td className="py-1.5 pl-3 text-xs tabular-nums">{usageText(use)}</td>
                <Cost uses={[use]} />
              </tr>
            ))}
          </tbody>
        ))}
        <tfoot>
          <tr className="font-semibold">
            <th scope="row" colSpan={2} className="px-3 py-1.5 font-semibold">
              Total
            </th>
            <Cost uses={uses} />
          </tr>
        </tfoot>
      </table>
    </div>
  );
}

export function Spending(): ReactNode {
  // The open chat's tally is sent again whenever any tally or price changes.
  const revision = useApp((state) => state.spending);
  const { value: month, failure } = useRequest('settings.spending', {}, revision);
  const { dollars, unpriced } = billOf(month ?? []);
  return (
    <Section
      title="This month"
      hint="Estimated from the tokens each provider reported. Your bill may differ."
    >
      {failure && <Callout tone="error">{failure.message}</Callout>}
      {month && month.length > 0 ? <Table uses={month} /> : !failure && <EmptyList>Nothing yet.</EmptyList>}
      {dollars !== undefined && unpriced.length > 0 && (
        <p className="text-muted text-sm">
          A + marks a sum that leaves out tokens with no known price. You can give a model its price in
          settings.json.
        </p>
      )}
    </Section>
  );
}
