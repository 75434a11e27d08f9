import { describe, expect, test } from '@jest/globals';
import { execFileSync } from 'node:child_process';
import { chmodSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { unprivilegedAccount } from './account.js';
import { freePort, startPostgres, startRedis, stopServices } from './index.js';
import { listFromPs, listProcesses } from './processes.js';
import { crash, isRunning, occupy, portOf, redisCall, sql, tempDir } from './testing/fixtures.js';

describe.each([
  { name: 'postgres', start: startPostgres, use: (url: string) => sql(url, 'SELECT 1') },
  { name: 'redis', start: startRedis, use: (url: string) => redisCall(url, 'PING') },
])('$name', ({ start, use }) => {
  test('it is adopted while alive, keeps its port when free, and moves when that is taken', async () => {
    const dir = tempDir();
    const first = await start(dir);
    expect(await start(dir)).toMatchObject({ pid: first.pid, url: first.url });

    await crash(first.pid);
    const second = await start(dir);
    expect(second.url).toBe(first.url);

    await second.stop();
    await occupy(portOf(first.url));
    const third = await start(dir);
    expect(portOf(third.url)).not.toBe(portOf(first.url));
    expect(new URL(third.url).password).toBe(new URL(first.url).password);
    await use(third.url);
  });

  test('its password is in no command line and in no file that others can read', async () => {
    const dir = tempDir();
    const { password } = new URL((await start(dir)).url);
    expect(listProcesses().filter(({ title }) => title.includes(password))).toEqual([]);
    const modes = readdirSync(dir)
      .map((entry) => join(dir, entry))
      .filter((path) => statSync(path).isFile() && readFileSync(path, 'utf8').includes(password))
      .map((path) => statSync(path).mode & 0o777);
    expect(new Set(modes)).toEqual(new Set([0o600]));
  });
});

test("an ordinary user's servers outlive a killed parent, and the next one adopts and stops them", () => {
  const dir = tempDir();
  chmodSync(dir, 0o777);
  const built = new URL('../../../../dist/apps/cli/src/services/index.js', import.meta.url);
  // The parent gives up root itself, since the account may not be able to reach Node.
  const parent = (ending: string): number[] => {
    const script = `
      const services = await import(${JSON.stringify(built)});
      const account = ${JSON.stringify(unprivilegedAccount() ?? null)};
      if (account) process.setgid(account.gid), process.setuid(account.uid);
      const servers = await Promise.all([services.startPostgres('.'), services.startRedis('.')]);
      console.log(JSON.stringify(servers.map(({ pid }) => pid)));
      ${ending}`;
    const shell = ['-c', '"$0" --input-type=module -e "$1"; true', process.execPath, script];
    return JSON.parse(execFileSync('sh', shell, { cwd: dir, encoding: 'utf8', stdio: 'pipe' }));
  };

  const pids = parent('process.kill(process.pid, "SIGKILL")');
  expect(pids.map(isRunning)).toEqual([true, true]);
  expect(parent('await services.stopServices(".")')).toEqual(pids);
  expect(pids.map(isRunning)).toEqual([false, false]);
});

test('ps describes a server as /proc does', async () => {
  const { pid } = await startRedis(tempDir());
  const isServer = (found: { pid: number }) => found.pid === pid;
  expect(listFromPs().find(isServer)).toEqual(listProcesses().find(isServer));
});

test('stopping a folder that never ran anything does nothing', async () => {
  await expect(stopServices(join(tempDir(), 'absent'))).resolves.toBeUndefined();
});

test('freePort gives the preferred port only while it is free', async () => {
  const port = await freePort();
  expect(await freePort(port)).toBe(port);
  await occupy(port);
  expect(await freePort(port)).not.toBe(port);
});
