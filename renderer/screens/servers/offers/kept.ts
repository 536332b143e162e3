import { create } from 'zustand';

/** Which rows are open, and what was last tried in each. They outlast a restart of their server. */
export const useKept = create<Partial<Record<string, { isOpen?: boolean; tried?: Record<string, string> }>>>(
  () => ({}),
);

export function keep(id: string, change: ReturnType<typeof useKept.getState>[string]): void {
  useKept.setState((all) => ({ [id]: { ...all[id], ...change } }));
}
