import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { createWorkshop } from './workshop.mjs';

const state = { revision: 1 };
serveStdio(() => createWorkshop(state), { legacy: 'reject' });
