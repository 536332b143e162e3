import { test } from '../support/app.ts';
import { liveJob } from './job.ts';

test('Trefoil works with the live API', ({ trefoil }) =>
  liveJob(trefoil, { key: process.env.TREFOIL_LIVE_KEY, address: process.env.TREFOIL_LIVE_ADDRESS }));
