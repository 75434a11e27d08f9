import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { defaultClientConditions, defineConfig } from 'vite';

const here = (path) => join(import.meta.dirname, path);

const precompress = {
  name: 'precompress',
  writeBundle({ dir }, bundle) {
    for (const { fileName, code, source } of Object.values(bundle))
      if (/\.(js|css)$/.test(fileName)) writeFileSync(join(dir, `${fileName}.gz`), gzipSync(code ?? source));
  },
};

export default defineConfig({
  plugins: [precompress],
  resolve: { conditions: ['source', ...defaultClientConditions] },
  build: {
    outDir: here('../../dist/dashboard'),
    emptyOutDir: true,
    // The content security policy allows no `data:` address.
    assetsInlineLimit: 0,
    rolldownOptions: {
      input: { index: here('index.html'), 'service-worker': here('src/service-worker.ts') },
      // A service worker keeps its address, which also sets its scope.
      output: { entryFileNames: ({ name }) => (name === 'index' ? 'assets/[name]-[hash].js' : '[name].js') },
      checks: { moduleLevelDirective: false, pluginTimings: false },
    },
  },
});
