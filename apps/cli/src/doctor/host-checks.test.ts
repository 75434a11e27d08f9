import { expect, test } from '@jest/globals';
import { scripts, setEnv } from '../services/testing/fixtures.js';
import { checkHost } from './host-checks.js';

const gitAndGh = async () => (await checkHost()).filter(({ name }) => name === 'git' || name === 'gh');

test('a missing git or gh is a warning that names pull requests', async () => {
  setEnv('PATH', scripts({}));
  const warning = { state: 'warn', detail: expect.stringContaining('pull requests need it') };
  expect(await gitAndGh()).toMatchObject([warning, warning]);
});

test('git only has to be there, and gh logged in too', async () => {
  setEnv('PATH', scripts({ git: 'exit 1', gh: 'test "$*" = "auth token"' }));
  expect(await gitAndGh()).toMatchObject([{ state: 'ok' }, { state: 'ok' }]);
  setEnv('PATH', scripts({ git: 'exit 1', gh: 'exit 1' }));
  expect(await gitAndGh()).toMatchObject([{ state: 'ok' }, { state: 'warn', fix: 'Run: gh auth login' }]);
});
