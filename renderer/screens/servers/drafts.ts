import { create } from 'zustand';

export interface Draft {
  /** Of the entry that it was typed over. */
  revision: number;
  name?: string;
  text?: string;
}

/** What has been typed in each server's Edit dialog. It is never saved, since it may hold a secret. */
const useDrafts = create(() => ({ drafts: new Map<string, Draft>() }));

export function setDraft(server: string, draft: Draft | undefined): void {
  const drafts = new Map(useDrafts.getState().drafts);
  if (draft) drafts.set(server, draft);
  else drafts.delete(server);
  useDrafts.setState({ drafts });
}

/** A draft of an entry that has changed since is never given, because saving it would undo that change. */
export function useDraft(server: string, revision: number): { draft?: Draft; isOvertaken: boolean } {
  const draft = useDrafts(({ drafts }) => drafts.get(server));
  return draft?.revision === revision ? { draft, isOvertaken: false } : { isOvertaken: draft !== undefined };
}
