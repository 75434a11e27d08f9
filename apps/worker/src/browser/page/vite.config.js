// Bundles the script that the mode names into one that the worker can inject.
export default ({ mode }) => ({
  build: {
    lib: { entry: `${mode}.ts`, name: 'script', formats: ['iife'], fileName: () => `${mode}.js` },
    outDir: '../../../../../dist/page',
    emptyOutDir: false,
    minify: false,
  },
});
