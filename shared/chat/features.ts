/** What Trefoil itself offers that takes room in every request, and so has a switch in each chat. */
export const FEATURES = ['files', 'scripts', 'memory', 'skills'] as const;
export type Feature = (typeof FEATURES)[number];

export const FEATURE_NAMES: Record<Feature, string> = {
  files: 'Files',
  scripts: 'Scripts',
  memory: 'Memory',
  skills: 'Skills',
};
