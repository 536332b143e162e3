import { type RefObject, useEffect } from 'react';
import { create } from 'zustand';

const useWanted = create<{ server?: string }>(() => ({}));

/** Scrolls to a server's card, as soon as it is on the screen. */
export const revealCard = (server?: string): void => useWanted.setState({ server });

export function useReveal(server: string, card: RefObject<HTMLElement | null>): void {
  const isWanted = useWanted((wanted) => wanted.server === server);
  useEffect(() => {
    if (!isWanted) return;
    card.current?.scrollIntoView({ block: 'start' });
    revealCard(undefined);
  }, [isWanted, card]);
}
