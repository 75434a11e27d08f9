import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { runProgram } from '../program.js';
import { COMMAND_GROUPS } from './index.js';

const flatten = (specs, prefix = '') =>
  specs.flatMap(({ usage, examples, subcommands = [] }) => {
    const name = prefix + usage.split(' ')[0];
    return [{ name, examples }, ...flatten(subcommands, `${name}-`)];
  });
const commands = flatten(Object.values(COMMAND_GROUPS).flat());

test('each command has its file, and each file its command', () => {
  const files = readdirSync(new URL('../commands', import.meta.url));
  expect(new Set(commands.map(({ name }) => `${name}.ts`))).toEqual(new Set(files));
});

test.each(commands)(
  'the examples of $name are accepted, and run that command',
  async ({ name, examples }) => {
    for (const example of examples) {
      const words = /.*muster ([^|<>)]*)/.exec(example)[1];
      const argv = execFileSync('sh', ['-fc', `printf '%s\\0' ${words}`], { encoding: 'utf8' }).split('\0');
      const ran = [];
      await runProgram(argv.slice(0, -1), async (command) => void ran.push(command));
      expect(ran).toEqual([name]);
    }
  },
);
