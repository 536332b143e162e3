import { ANTHROPIC_ADDRESS } from '#shared/model/providers';
import type { ModelUse, PricedUse, Rates } from '#shared/model/spending';
import type { ModelOverrides } from '../../store/settings/provider-schema';
import { readClaudeId } from '../claude-id';
import type { Provider } from '../providers/providers';
import list from './list-prices.json';

const LISTED = new Map<string | undefined, Rates>(Object.entries(list.models));
const LIST_WORDS = `Anthropic’s list price of ${list.date}`;

/** What of a provider bears on its prices. */
export type Terms = Pick<Provider, 'label' | 'destination' | 'models'>;

export function hasPrice(id: string, { price, sameAs = id }: Partial<ModelOverrides> = {}): boolean {
  return price !== undefined || LISTED.has(readClaudeId(sameAs)?.id);
}

function basisOf(own: Rates, listed: Rates, provider?: Terms): string | undefined {
  const usesList = Object.keys(listed).some((kind) => !(kind in own));
  const caveat =
    provider?.destination === ANTHROPIC_ADDRESS
      ? ''
      : ` ${provider?.label ?? 'The provider'} may charge another price.`;
  if (Object.keys(own).length === 0) return usesList ? `At ${LIST_WORDS}.${caveat}` : undefined;
  return `At your price in settings.json${usesList ? `, and otherwise ${LIST_WORDS}` : ''}.`;
}

/** Each rate is the person's own, or else Anthropic's. `provider` is absent if it was never set up here. */
export function withPrice(use: ModelUse, provider?: Terms): PricedUse {
  const { price = {}, sameAs, name } = provider?.models[use.model] ?? {};
  const claude = readClaudeId(sameAs ?? use.claude ?? '');
  const own: Rates = Object.fromEntries(
    Object.entries<number | undefined>(price).filter(([, rate]) => rate !== undefined),
  );
  const listed = LISTED.get(claude?.id) ?? {};
  return {
    ...use,
    providerLabel: provider?.label ?? use.provider,
    modelName: name ?? (claude && readClaudeId(use.model) ? claude.name : use.model),
    rates: { ...listed, ...own, ...(use.searches && { searches: list.thousandSearches }) },
    basis: basisOf(own, listed, provider),
  };
}
