import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readProcessArgs, readProcessEntry } from './index.js';
import { parseEntries } from './ps.js';

test.each([
  ['-zsh', 'zsh'],
  ['/Applications/My Editor.app/Contents/MacOS/Code Helper', 'Code Helper'],
  ['npm exec @a/b', 'npm exec @a/b'],
  ['MainThread', 'node'],
])('the command of "%s" is "%s"', (comm, command) => {
  expect(parseEntries(`  12     7 Sat Jan  2 10:00:00 2027     ${comm}\n`)).toEqual([
    { pid: 12, ppid: 7, startedAt: 'Sat Jan 2 10:00:00 2027', command },
  ]);
});

test('every row is read back, however its columns are padded', () => {
  const entry = fc.record({
    pid: fc.nat(),
    ppid: fc.nat(),
    startedAt: fc.integer({ min: 1, max: 31 }).map((day) => `Mon Mar ${day} 09:08:07 2027`),
    command: fc.stringMatching(/^[a-z0-9][a-z0-9:.]{0,14}$/),
  });
  fc.assert(
    fc.property(fc.array(entry), fc.integer({ min: 1, max: 6 }), (entries, width) => {
      const rows = entries.map(
        ({ pid, ppid, startedAt, command }) => ` ${pid} ${ppid} ${startedAt} ${command} `,
      );
      expect(parseEntries(rows.join('\n').replaceAll(' ', ' '.repeat(width)))).toEqual(entries);
    }),
    { seed: 1, numRuns: 100 },
  );
});

test('a live process is read whole', async () => {
  const args = ['-c', 'read line', 'x'.repeat(5_000)];
  const child = spawn('bash', args);
  try {
    expect(readProcessEntry(child.pid!)).toMatchObject({
      pid: child.pid,
      ppid: process.pid,
      command: 'bash',
    });
    expect(readProcessArgs(child.pid!)).toBe(`bash ${args.join(' ')}`);
  } finally {
    child.kill();
    await once(child, 'exit');
  }
});

test('a dead process, pid 1 and nonsense read as null', () => {
  for (const pid of [spawnSync('true').pid, 1, 0, -5, 2.5, Number.NaN]) {
    expect([readProcessEntry(pid), readProcessArgs(pid)]).toEqual([null, null]);
  }
});
