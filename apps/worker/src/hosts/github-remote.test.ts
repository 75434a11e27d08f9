import { expect, test } from '@jest/globals';
import { parseRemote } from './github-remote.js';

test.each([
  ['https://github.com/acme/app', 'github.com', false],
  ['https://www.github.com/acme/app.git/', 'github.com', false],
  ['https://user:p@ss@git.example.com:8443/acme/app.git', 'git.example.com', false],
  ['git://github.com/acme/app.git', 'github.com', false],
  ['ssh://git@ssh.github.com:443/acme/app.git', 'github.com', true],
  ['git@github.com:acme/app.git', 'github.com', true],
  ['org-1@github.com:/acme/app', 'github.com', true],
  ['Work:acme/app', 'Work', true],
])('%s names a repository', (url, host, isSsh) => {
  expect(parseRemote(url)).toEqual({ host, owner: 'acme', name: 'app', isSsh });
});

test('only the last .git is dropped from a name', () => {
  expect(parseRemote('git@github.com:acme/acme.github.io.git')?.name).toBe('acme.github.io');
});

test.each([
  '',
  '/srv/app.git',
  'acme/app',
  './a:acme/app',
  'file:///acme/app',
  'https://github.com/acme',
  'https://example.com/group/subgroup/app',
  'git@-oOption:acme/app',
])('"%s" names none', (url) => {
  expect(parseRemote(url)).toBeUndefined();
});
