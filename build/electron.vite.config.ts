import { resolve } from 'node:path';
import tailwindcss from '@tailwindcss/vite';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import { licenceList } from './licences/plugins';

// The bundles hold other people's code, so their licences ship with them.
const mainLicences = licenceList();
// Tailwind's plugin reads Tailwind's style sheets by itself.
const pageLicences = licenceList(['node_modules/tailwindcss/index.css']);

// One character outside Latin-1 would make V8 keep a whole file's source at two bytes a character.
const codegen = { removeWhitespace: true, asciiOnly: true };

export default defineConfig({
  main: {
    plugins: [mainLicences.collect, mainLicences.write],
    build: {
      externalizeDeps: false,
      rolldownOptions: {
        input: 'electron/main.ts',
        // CommonJS without comments starts soonest. Names stay, for the stack traces in the log.
        output: {
          format: 'cjs',
          minify: { mangle: false, compress: false, codegen },
          // Without a hash, so that a new build replaces the old one's entries in the compile cache.
          chunkFileNames: 'chunks/[name].cjs',
          // The default ends a name that has no extension with a dot, which Windows does not allow.
          assetFileNames: 'chunks/[name]-[hash][extname]',
        },
      },
    },
  },
  preload: {
    build: {
      externalizeDeps: false,
      // A sandboxed preload script cannot be an ES module.
      rolldownOptions: {
        input: { preload: 'electron/preload.ts', script: 'electron/desktop/scripts/preload.ts' },
        output: { format: 'cjs', entryFileNames: '[name].cjs' },
      },
    },
  },
  renderer: {
    root: 'renderer',
    plugins: [react(), tailwindcss(), pageLicences.collect, pageLicences.write],
    worker: { format: 'es', plugins: () => [pageLicences.collect] },
    // The page has the app's own scheme, so the live-reload client must be told where its server is.
    server: {
      host: '127.0.0.1',
      port: 5273,
      strictPort: true,
      ws: { protocol: 'ws', host: '127.0.0.1', port: 5273 },
    },
    build: {
      minify: true,
      // The page's policy allows no data: addresses.
      assetsInlineLimit: 0,
      chunkSizeWarningLimit: 1000,
      // Absolute, because the build and the development server resolve it from different folders.
      rolldownOptions: {
        input: {
          index: resolve('renderer/index.html'),
          images: resolve('renderer/display/images/index.html'),
          scripts: resolve('renderer/scripts/index.html'),
          preview: resolve('renderer/display/previews/frame/index.html'),
        },
        output: { minify: { codegen } },
      },
    },
  },
});
