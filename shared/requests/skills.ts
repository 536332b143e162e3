import { z } from 'zod';
import type { SkillContents, SkillDraft, SkillProposal, SkillShelf } from '../chat/skills';
import { action, chatId, id, returns } from './define';

const text = z.string();
const key = text;
const projectId = id.optional();

export const skillRequests = {
  /** Has Trefoil look at what has changed on the disk. */
  'skills.refresh': action({ projectId }),
  'skills.list': returns<SkillShelf>()({ projectId }),
  'skills.read': returns<SkillContents & { isAlwaysAllowed: boolean }>()({ key, file: text, projectId }),
  /** For one chat or one project, or else for all. */
  'skills.switch': action({ key, on: z.boolean(), chatId: chatId.optional(), projectId }),
  'skills.useFolder': action({ path: text, on: z.boolean(), projectId }),
  'skills.askAgain': action({ key }),
  'skills.drafts': returns<Record<string, SkillDraft>>()({}),
  'skills.saveDraft': action({ key, draft: z.object({ text, base: text }).optional() }),
  'skills.write': action({ key, text, base: text }),
  'skills.remove': action({ key }),
  'skills.create': action({ name: text, description: text, text, isScript: z.boolean() }),
  'skills.proposePicked': returns<SkillProposal | null>()({ kind: z.enum(['folder', 'file']) }),
  'skills.proposeDropped': returns<SkillProposal>()({
    name: text,
    files: z.array(z.object({ path: text, bytes: z.instanceof(Uint8Array) })),
  }),
  'skills.accept': action({ id }),
};
