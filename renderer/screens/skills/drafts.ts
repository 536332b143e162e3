import { create } from 'zustand';
import type { SkillDraft } from '#shared/chat/skills';
import { act, request } from '../../state/bridge';

const useDrafts = create<Partial<Record<string, SkillDraft>>>(() => ({}));

export const useSkillDraft = (key: string): SkillDraft | undefined => useDrafts((drafts) => drafts[key]);

/** Main keeps it too, so that it outlasts a quit or a crash. Without a `draft`, it is discarded. */
export function setSkillDraft(key: string, draft?: SkillDraft): void {
  useDrafts.setState({ [key]: draft });
  act('skills.saveDraft', { key, draft });
}

/** Takes up the drafts from before this launch. Whatever has been typed since comes first. */
export async function loadSkillDrafts(): Promise<void> {
  const stored = await request('skills.drafts', {});
  if (stored.ok) useDrafts.setState((typed) => ({ ...stored.value, ...typed }));
}
