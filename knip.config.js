// Finds files, exports and dependencies that nothing uses.
export default {
  entry: [
    'apps/cli/src/{cli,commands/*}.ts',
    'apps/worker/src/demo/main.ts',
    'apps/worker/src/browser/vite/index.ts',
    'apps/dashboard/src/main.tsx',
    'libs/client/src/public.ts',
    '{apps,libs,test,bench}/**/*.{test,bench}.ts',
    'bench/*.js',
  ],
};
