import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { isCommandStringShell, programName } from './index.js';

const QUICK = { seed: 1, numRuns: 200 };

test.each([
  ['/opt/py/bin/python3.11 -m aider', 'aider'],
  ['python -X utf8 -m aider.main --yes', 'aider'],
  ['pypy3 -u /srv/tool.py', 'tool'],
  ['python3 -c import os', 'python3'],
  ['node /usr/lib/node_modules/npm/bin/npm-cli.js run x', 'npm-cli'],
  ['node --no-warnings -r ./hook.cjs /usr/bin/gemini -m pro', 'gemini'],
  ['node -e claude', 'node'],
  ['node --inspect', 'node'],
  ['node /home/me/muster/dist/apps/cli/src/main.js ls', 'muster'],
  ['node /home/me/other/main.js', 'main'],
  ['node /usr/local/bin/muster ls', 'muster'],
  ['npm exec muster status', 'npm'],
  ['python-config claude', 'python-config'],
  ['bash -lc make', 'bash'],
  ['-zsh', 'zsh'],
  ['-/bin/zsh', 'zsh'],
  ['', ''],
])('the program of "%s" is "%s"', (line, program) => {
  expect(programName(line)).toBe(program);
});

test.each([
  ['bash -lc make', true],
  ['bash -o pipefail -c make', true],
  ['bash -euo pipefail -c make', true],
  ['bash +O extglob --rcfile rc -c make', true],
  ['fish --command make', true],
  ['nu --commands make', true],
  ['python3 /usr/bin/xonsh -c make', true],
  ['pwsh -ExecutionPolicy Bypass -COMMAND make', true],
  ['powershell -ec bQBhAGsAZQA=', true],
  ['pwsh -NonInteractive -File build.ps1', false],
  ['-zsh', false],
  ['bash build.sh -c', false],
  ['bash --norc', false],
  ['bash --init-file -c', false],
  ['bash -- -c', false],
  ['bash -C', false],
  ['bash --noprofile --norc -eo pipefail step.sh', false],
  ['gcc -c main.c', false],
])('"%s" runs one string: %s', (line, expected) => {
  expect(isCommandStringShell(line)).toBe(expected);
});

test("a script's folder, runtime options and own arguments never change its name", () => {
  const word = fc.stringMatching(/^[a-z][a-z0-9_-]{0,8}$/);
  const runtime = fc.constantFrom('node', '/usr/bin/python3.12', 'bun');
  const options = fc.array(word.map((name) => `--x-${name}`));
  const extension = fc.constantFrom('', '.js', '.cjs', '.mjs', '.ts', '.cts', '.mts', '.py');
  fc.assert(
    fc.property(
      runtime,
      options,
      word,
      word,
      extension,
      fc.string(),
      (run, flags, folder, name, ext, rest) => {
        expect(programName([run, ...flags, `/${folder}/${name}${ext}`, rest].join(' '))).toBe(name);
      },
    ),
    QUICK,
  );
});

test("only what precedes a shell's first operand decides whether it runs one string", () => {
  const options = fc.array(fc.constantFrom('-l', '-ex', '+x', '--norc', '-o noclobber', '--rcfile -c'));
  fc.assert(
    fc.property(options, fc.string(), (flags, rest) => {
      expect(isCommandStringShell(['bash', ...flags, '-c', rest].join(' '))).toBe(true);
      expect(isCommandStringShell(['bash', ...flags, 'build.sh', '-c', rest].join(' '))).toBe(false);
    }),
    QUICK,
  );
});
