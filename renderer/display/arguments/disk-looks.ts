import { create } from 'zustand';

/** Counts the times that a waiting call's file has turned out to differ from what was shown. */
export const useDiskLooks = create(() => 0);

export const lookAtDiskAgain = (): void => useDiskLooks.setState((looks) => looks + 1, true);
