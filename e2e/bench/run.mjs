// `npm run bench [-- names…]`, or `npm run bench -- tool-search <folder>`.
import { bundle } from '../support/bundle.mjs';

const script = process.argv[2] === 'tool-search' ? process.argv.splice(2, 1)[0] : 'bench';
await bundle(`e2e/bench/${script}.ts`, 'out/bench', ['@playwright/test']);
await import(`../../out/bench/${script}.js`);
