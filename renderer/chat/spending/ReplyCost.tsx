import type { ReactNode } from 'react';
import { billOf, isSameModel, type ModelUse, NOTABLE, totalUsage } from '#shared/model/spending';
import { classes } from '../../ui/classes';
import { useApp } from '../../state/app';
import { Amount, usageText } from './Amount';

/** The prices come with the chat's own tally, which holds every model that has replied in it. */
export function ReplyCost({ uses }: { uses: ModelUse[] }): ReactNode {
  const inChat = useApp((state) => state.spending);
  const priced = uses.map((use) => ({
    providerLabel: use.provider,
    modelName: use.model,
    rates: {},
    ...inChat.find((other) => isSameModel(other, use)),
    ...use,
  }));
  const tokens = usageText(totalUsage(uses));
  const otherwise = <span title="Tokens, as the API reported them">{tokens}</span>;
  const isSmall = (billOf(priced).dollars ?? 0) <= NOTABLE.dollars;
  return (
    <span
      className={classes(
        'ml-1',
        isSmall && 'opacity-0 group-focus-within/message:opacity-100 group-hover/message:opacity-100',
      )}
    >
      <Amount uses={priced} detail={tokens} otherwise={otherwise} />
    </span>
  );
}
