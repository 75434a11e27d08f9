// The import rules of the layout. docs/architecture.md has the same table in words.
const lib = (...names) => `^libs/(${names.join('|')})/`;

/** `from` may import itself and `allowed`, and nothing else of ours. */
function only(from, allowed) {
  return {
    name: `${from.replace('/', '-')}-imports`,
    severity: 'error',
    from: { path: `^${from}/` },
    to: { path: '^(apps|libs)/', pathNot: [`^${from}/`, ...allowed] },
  };
}

const SHARED = ['protocol', 'tools', 'timeline', 'identity', 'client', 'home', 'log'];

export default {
  forbidden: [
    only('apps/coordinator', [lib(...SHARED, 'db')]),
    only('apps/worker', [lib(...SHARED, 'tmux')]),
    only('apps/cli', ['^libs/', '^apps/(coordinator|worker)/src/main\\.ts$']),
    only('apps/dashboard', [lib('protocol', 'client', 'timeline')]),
    only('libs/protocol', []),
    ...['tools', 'timeline', 'tmux', 'identity', 'db', 'client', 'home', 'log'].map((name) =>
      only(`libs/${name}`, [lib('protocol')]),
    ),
    {
      name: 'protocol-needs-only-zod',
      severity: 'error',
      from: { path: lib('protocol') },
      to: { pathNot: [lib('protocol'), 'node_modules/zod/'] },
    },
    {
      name: 'pure-libs-do-no-io',
      severity: 'error',
      from: { path: lib('tools', 'timeline') },
      to: { dependencyTypes: ['core'], pathNot: '^(node:)?vm$' },
    },
    { name: 'unresolved', severity: 'error', from: {}, to: { couldNotResolve: true } },
    {
      name: 'development-dependency',
      severity: 'error',
      // The dashboard ships bundled.
      from: { pathNot: '^apps/dashboard/' },
      to: { dependencyTypes: ['npm-dev', 'npm-no-pkg'], pathNot: 'node_modules/@types/' },
    },
    {
      name: 'cycle',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    exclude: { path: ['\\.test\\.ts$', '^(apps|libs)/.*/(testing|generated)/'] },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['source', 'import', 'node', 'default'],
    },
  },
};
