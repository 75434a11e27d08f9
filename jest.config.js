const typescript = {
  module: { type: 'es6' },
  jsc: {
    target: 'es2023',
    parser: { syntax: 'typescript', decorators: true },
    transform: { legacyDecorator: true, decoratorMetadata: true },
  },
};

const shared = {
  testEnvironment: 'node',
  testEnvironmentOptions: { customExportConditions: ['source', 'node', 'node-addons'] },
  extensionsToTreatAsEsm: ['.ts'],
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  transform: { '\\.ts$': ['@swc/jest', typescript] },
  testMatch: ['**/*.test.ts'],
};

const services = {
  globalSetup: '<rootDir>/test/support/global-setup.js',
  globalTeardown: '<rootDir>/test/support/global-teardown.js',
};

export default {
  testTimeout: 90_000,
  maxWorkers: 2,
  projects: [
    { ...shared, displayName: 'unit', roots: ['apps', 'libs'] },
    { ...shared, ...services, displayName: 'e2e', roots: ['test/e2e'] },
    { ...shared, ...services, displayName: 'agents', roots: ['test/agents'] },
    { ...shared, displayName: 'install', roots: ['test/install'] },
    { ...shared, ...services, displayName: 'bench', roots: ['bench'], testMatch: ['**/*.bench.ts'] },
  ],
};
