// Node takes over a millisecond to load each file, so the compiled CLI is joined into `main.js` and a few parts.
const JOINED =
  /^(\.|\/|\0|vite\/|commander$|get-east-asian-width$|#(client|home|protocol\/plain|timeline\/words)$)/;
const SERVERS = /^(\.\.\/)+(worker|coordinator)\//;
const COMMON =
  /node_modules|libs\/|cli\/src\/(connect|exit|patience|read-prompt|terminal|await-turn|output\/(print.*|progress|colour|layout|describe-(session|turn))|command-table\/.*)\.js/;

export default {
  root: 'dist/apps/cli',
  ssr: { noExternal: ['commander', 'get-east-asian-width'] },
  build: {
    ssr: 'src/cli.js',
    outDir: 'src',
    emptyOutDir: false,
    rolldownOptions: {
      external: (id) => SERVERS.test(id) || !JOINED.test(id),
      makeAbsoluteExternalsRelative: false,
      output: {
        entryFileNames: 'main.js',
        // They lie as deep as `commands`, so the paths in them still hold.
        chunkFileNames: 'parts/[name]-[hash].js',
        codeSplitting: { groups: [{ name: 'common', test: COMMON }] },
      },
    },
  },
};
