import { readdirSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { COMMAND_GROUPS } from './command-table.js';

const filesOf = (specs, prefix = '') =>
  specs.flatMap(([signature, , , subcommands = []]) => {
    const name = prefix + signature.split(' ')[0];
    return [`${name}.ts`, ...filesOf(subcommands, `${name}-`)];
  });

test('each command has its file, and each file its command', () => {
  const files = readdirSync(new URL('commands', import.meta.url));
  expect(new Set(filesOf(Object.values(COMMAND_GROUPS).flat()))).toEqual(new Set(files));
});
