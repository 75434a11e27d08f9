import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { afterEach, expect, jest, test } from '@jest/globals';
import { signalGroup } from './process-group.js';

afterEach(() => {
  jest.restoreAllMocks();
});

test("a group's helpers get the signal too, and a group that has gone is no fault", async () => {
  const child = spawn('sh', ['-c', 'sleep 600 & echo up; wait'], { detached: true });
  await once(child.stdout, 'data');
  signalGroup(child.pid!, 'SIGTERM');
  // The pipes close only once the helper has ended as well.
  expect(await once(child, 'close')).toEqual([null, 'SIGTERM']);
  expect(() => signalGroup(child.pid!, 'SIGCONT')).not.toThrow();
});

test('on macOS, nor is a group whose leader has yet to be reaped', () => {
  jest.spyOn(process, 'kill').mockImplementation(() => {
    throw Object.assign(new Error('kill EPERM'), { code: 'EPERM' });
  });
  expect(() => signalGroup(process.pid, 'SIGCONT')).not.toThrow();
});
