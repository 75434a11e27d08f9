import { spawnSync } from 'node:child_process';
import { expect, test } from '@jest/globals';
import { readProcessEntry } from '#identity';
import { hasEnded } from './locks.js';

const self = readProcessEntry(process.pid)!;

test('a holder has ended once its pid is free, or is a later process', () => {
  const holders = [self, { ...self, startedAt: 'earlier' }, { ...self, pid: spawnSync('true').pid }];
  expect(holders.map(hasEnded)).toEqual([false, true, true]);
});

test('a `ps` that fails frees no lock', () => {
  const { PATH } = process.env;
  process.env.PATH = '/nowhere';
  try {
    expect([readProcessEntry(self.pid), hasEnded(self)]).toEqual([null, false]);
  } finally {
    process.env.PATH = PATH;
  }
});
