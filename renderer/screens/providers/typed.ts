import { create } from 'zustand';
import type { ProviderType } from '#shared/model/provider-kinds';
import { BLANK_PROVIDER, type ProviderFields } from '#shared/model/providers';

export type Typed = ProviderFields & { name: string; key: string };

/** What has been typed into each provider's form and not saved, so that leaving the screen loses nothing. */
const useUnsaved = create<Partial<Record<string, Partial<Typed>>>>(() => ({}));

const formOf = (provider?: string): string => (provider === undefined ? 'new' : `edit ${provider}`);

/** With no provider, it is the form for a new one. */
export function forgetTyped(provider?: string): void {
  useUnsaved.setState({ [formOf(provider)]: undefined });
}

/** Another kind starts empty but for the name: its form hides some fields, and a secret was meant for elsewhere. */
export const blankOfKind = (type: ProviderType): Partial<Typed> => ({ ...BLANK_PROVIDER, type, key: '' });

export function useTyped(
  provider: string | undefined,
  saved: Typed,
): { typed: Typed; change: (fields: Partial<Typed>) => void } {
  const form = formOf(provider);
  const unsaved = useUnsaved((forms) => forms[form]);
  return {
    typed: { ...saved, ...unsaved },
    change: (fields) => useUnsaved.setState({ [form]: { ...unsaved, ...fields } }),
  };
}
