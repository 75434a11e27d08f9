// Finds files, exports and dependencies that nothing uses.
export default {
  entry: [
    'apps/**/vite.config.js',
    'apps/cli/src/{cli,commands/*}.ts',
    'apps/worker/src/demo/main.ts',
    'apps/worker/src/browser/page/{inspector,sdk}.ts',
    'apps/dashboard/src/{main.tsx,service-worker.ts}',
    '{apps,libs,test,bench}/**/*.{test,bench}.ts',
    'test/stored/write.js',
    'test/support/sample-app/server.js',
    'bench/*.js',
  ],
  // The programs that tests run are not npm's.
  exclude: ['binaries'],
};
