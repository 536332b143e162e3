export const RUN_TOOL = 'trefoil_run';

/** How many of a script's calls its card lists at a time. */
export const CHILD_PAGE = 20;

export const LIBRARIES = [
  'exceljs',
  'docx',
  'pptxgenjs',
  'pdf-lib',
  'papaparse',
  'simple-statistics',
  'fflate',
] as const;
export type Library = (typeof LIBRARIES)[number];
