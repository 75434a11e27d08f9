import { expect, test } from '@jest/globals';
import { scripts, setEnv } from '../services/testing/fixtures.js';
import { checkHost } from './host-checks.js';

const gitAndGh = async () => (await checkHost()).filter(({ name }) => name === 'git' || name === 'gh');

test('a missing git or gh is a warning that names pull requests', async () => {
  setEnv('PATH', scripts({}));
  const warning = { state: 'warn', detail: expect.stringContaining('pull requests need it') };
  expect(await gitAndGh()).toMatchObject([warning, warning]);
});

test('gh has to be logged in', async () => {
  setEnv('PATH', scripts({ git: 'exit 1', gh: 'test "$*" = "auth token"' }));
  expect(await gitAndGh()).toMatchObject([{ state: 'ok' }, { state: 'ok' }]);
  setEnv('PATH', scripts({ git: 'exit 1', gh: 'exit 1' }));
  expect(await gitAndGh()).toMatchObject([{ state: 'ok' }, { state: 'warn', fix: 'Run: gh auth login' }]);
});

test.each([
  ['3.1c', '2.9.5', ['fail', 'warn']],
  ['3.2a', '2.25.0', ['ok', 'ok']],
  ['3.10', '3.0.1', ['ok', 'ok']],
])('tmux %s and git %s are %j', async (tmux, git, states) => {
  setEnv('PATH', scripts({ tmux: `echo tmux ${tmux}`, git: `echo git version ${git}` }));
  const checks = (await checkHost()).filter(({ name }) => name === 'tmux' || name === 'git');
  expect(checks.map(({ state }) => state)).toEqual(states);
});
