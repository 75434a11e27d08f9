import { expect, test } from '@jest/globals';
import { startRedis, stopServices } from './index.js';
import { findRedis } from './programs.js';
import { readRecord, writeRecord } from './record.js';
import { crash, isRunning, portOf, redisCall, scripts, setEnv, tempDir } from './testing/fixtures.js';

test('it needs its password, stays on loopback, never evicts and takes new users', async () => {
  const { url } = await startRedis(tempDir());
  const setting = async (name: string) =>
    Object.values((await redisCall(url, 'CONFIG', 'GET', name)) as object).at(-1);
  expect(await setting('bind')).toBe('127.0.0.1');
  expect(await setting('maxmemory-policy')).toBe('noeviction');
  expect(await redisCall(url, 'ACL', 'SETUSER', 'machine', 'on', '>secret')).toBe('OK');
  await expect(redisCall(`redis://127.0.0.1:${portOf(url)}`, 'GET', 'key')).rejects.toThrow(/NOAUTH/);
});

test('another Redis that inherits its pid is left alone', async () => {
  const dir = tempDir();
  await crash((await startRedis(dir)).pid);
  const other = await startRedis(tempDir());
  const record = readRecord(dir, 'redis')!;
  writeRecord(dir, 'redis', { ...record, launch: { ...record.launch!, pid: other.pid } });

  await stopServices(dir);
  expect((await startRedis(dir)).pid).not.toBe(other.pid);
  expect(isRunning(other.pid)).toBe(true);
});

test('a port taken between the check and the bind is given up for another', async () => {
  const taken = portOf((await startRedis(tempDir())).url);
  const real = findRedis();
  const racing = `if mkdir "$(dirname "$0")/raced"; then set -- - --port ${taken}; fi; exec ${real} "$@"`;
  setEnv('PATH', `${scripts({ 'redis-server': racing })}:${process.env.PATH}`);
  expect(await redisCall((await startRedis(tempDir())).url, 'PING')).toBe('PONG');
});

test('a failed start reports the end of the log', async () => {
  setEnv('PATH', `${scripts({ 'redis-server': 'echo out of memory; exit 1' })}:${process.env.PATH}`);
  await expect(startRedis(tempDir())).rejects.toThrow(/redis\.log:\nout of memory$/);
});
