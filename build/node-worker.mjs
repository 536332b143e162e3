import { basename, join } from 'node:path';
import { writeFile } from 'atomically';
import { build } from 'vite';
import { cache } from './setup/shell.mjs';

/**
 * @param {string} entry
 * @returns {Promise<import('vite').Rolldown.OutputChunk>}
 */
async function bundled(entry) {
  const { output } = /** @type {import('vite').Rolldown.RolldownOutput} */ (
    await build({
      configFile: false,
      logLevel: 'warn',
      ssr: { noExternal: true },
      build: {
        ssr: entry,
        target: 'esnext',
        rolldownOptions: {
          // A script's charts need a browser's canvas.
          external: ['./draw-chart'],
          output: { format: 'cjs', codeSplitting: false, entryFileNames: '[name].cjs' },
        },
        write: false,
      },
    })
  );
  return output[0];
}

/**
 * electron-vite turns an import of `./file?nodeWorker` into a function that starts that file as a worker thread, and one of
 * `./file?modulePath` into the path of its bundle, and `?asset` into a file's path.
 * This does the same for the tests and scripts, which plain Vite builds.
 * @returns {import('vite').Plugin}
 */
export function nodeWorker() {
  return {
    name: 'node-worker',
    enforce: 'pre',
    async load(id) {
      const [entry = '', kind] = id.split('?');
      if (kind === 'asset') return `export default ${JSON.stringify(entry)};`;
      if (kind === 'modulePath') {
        const path = join(cache, 'processes', `${basename(entry)}.cjs`);
        // Atomically, because another test run may be starting this file right now.
        await writeFile(path, (await bundled(entry)).code);
        return `export default ${JSON.stringify(path)};`;
      }
      if (kind !== 'nodeWorker') return undefined;
      const { code } = await bundled(entry);
      return `import { Worker } from 'node:worker_threads';
        export default (options) => new Worker(${JSON.stringify(code)}, { ...options, eval: true });`;
    },
  };
}
