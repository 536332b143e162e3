import { useEffect, useState } from 'react';
import { create } from 'zustand';
import type { PreviewFrame } from './preview-frame';

/** A card's page that is running, or has been typed into. */
export interface KeptPage {
  code: string;
  frame: PreviewFrame;
  runsScripts: boolean;
  setRunsScripts: (runs: boolean) => void;
}

const useKept = create<{ pages: KeptPage[] }>(() => ({ pages: [] }));

/** Offers a card's page to the panel, for as long as there is a `frame`. */
export function useLending({
  code,
  frame,
  runsScripts,
  setRunsScripts,
}: Omit<KeptPage, 'frame'> & { frame?: PreviewFrame }): void {
  useEffect(() => {
    if (!frame) return;
    const page: KeptPage = { code, frame, runsScripts, setRunsScripts };
    useKept.setState(({ pages }) => ({ pages: [...pages, page] }));
    return () => useKept.setState(({ pages }) => ({ pages: pages.filter((other) => other !== page) }));
  }, [code, frame, runsScripts, setRunsScripts]);
}

/** The page that a card had when the panel opened, for as long as the card has it. */
export function useBorrowed(code: string, isPanel: boolean): KeptPage | undefined {
  const [page] = useState(() => useKept.getState().pages.findLast((kept) => isPanel && kept.code === code));
  return useKept(({ pages }) => pages.find((kept) => kept === page));
}
