import { Problem } from '#shared/base/failure';
import { SKILL_FILE } from '#shared/chat/skills';
import type { Skill } from '../skill';

function builtIn(name: string, description: string, load: () => Promise<{ default: string }>): Skill {
  const bytes = async (): Promise<Buffer> => Buffer.from((await load()).default);
  return {
    key: `built-in/${name}`,
    name,
    ownName: name,
    description,
    kind: 'built-in',
    origin: 'Trefoil',
    prefix: 'trefoil',
    root: '',
    isForModel: true,
    isForPerson: false,
    open: () => ({
      files: async () => [{ path: SKILL_FILE, size: (await bytes()).length }],
      read: (path) => (path === SKILL_FILE ? bytes() : Promise.reject(new Problem('It has no other file.'))),
      text: async () => ({ fields: {}, body: (await load()).default }),
    }),
  };
}

/** Trefoil's own longer guides. */
export const BUILT_IN_SKILLS = [
  builtIn(
    'scripts',
    'How to make Excel, Word, PowerPoint, PDF and CSV files, and charts for them, in a script.',
    () => import('./scripts.md?raw'),
  ),
];
