import { expect, jest, test } from '@jest/globals';
import { join } from 'node:path';
import { findRedis, installCommands, missingPrograms, postgresFolders } from './programs.js';
import { afterTest, scripts, setEnv } from './testing/fixtures.js';

function machineWith(programs: string[]) {
  const prefix = scripts(Object.fromEntries(programs.map((name) => [name, ''])));
  setEnv('PATH', prefix);
  setEnv('HOMEBREW_PREFIX', prefix);
  return prefix;
}

test('tmux and Redis are reported when they are missing', () => {
  machineWith(['postgres', 'initdb']);
  expect(missingPrograms(['tmux', 'postgres', 'redis'])).toEqual(['tmux', 'redis']);
});

test('Valkey stands in for Redis', () => {
  const prefix = machineWith(['valkey-server']);
  expect(findRedis()).toBe(join(prefix, 'valkey-server'));
});

test('Homebrew kegs are found newest first, and one without a server is passed over', () => {
  const keg = (name: string) => [`opt/${name}/bin/postgres`, `opt/${name}/bin/initdb`];
  const prefix = machineWith([
    ...keg('postgresql@9'),
    ...keg('postgresql@17'),
    'opt/postgresql@18/bin/initdb',
  ]);
  expect(postgresFolders().filter((folder) => folder.startsWith(prefix))).toEqual([
    join(prefix, 'opt/postgresql@17/bin'),
    join(prefix, 'opt/postgresql@9/bin'),
  ]);
});

const APT_INSTALL = 'env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends';
const BY_APT = [
  'apt-get update',
  `${APT_INSTALL} tmux redis-server`,
  'service redis-server stop',
  'update-rc.d redis-server disable',
];

test.each([
  { uid: 0, has: ['apt-get'], commands: BY_APT },
  {
    uid: 501,
    has: ['apt-get', 'sudo'],
    commands: BY_APT.map((command) => `sudo ${command}`),
  },
  { uid: 501, has: ['apt-get', 'brew'], commands: ['brew install tmux redis'] },
  { uid: 501, has: ['apt-get'], commands: undefined },
  { uid: 0, has: ['brew'], commands: undefined },
])('uid $uid with $has installs by $commands', ({ uid, has, commands }) => {
  machineWith(has);
  const getuid = jest.spyOn(process, 'getuid').mockReturnValue(uid);
  afterTest(() => getuid.mockRestore());
  expect(installCommands(['tmux', 'redis'])?.map((command) => command.join(' '))).toEqual(commands);
});
