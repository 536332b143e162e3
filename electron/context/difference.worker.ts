import type { DiffLine } from '#shared/content/content';
import { difference } from '#shared/text/difference';
import { serveJobs } from '../base/workers/serve';

const jobs = {
  difference: ({ before, after }: { before: string; after: string }): DiffLine[] => difference(before, after),
};
export type DifferenceJobs = typeof jobs;

serveJobs(jobs);
