import { config } from 'zod';

// Imported first: otherwise zod tries `eval` as schemas are built, which the page's policy forbids.
config({ jitless: true });
